import type { Logger } from '../logger';
import type { Settings } from '../settings';
import type { Cluster } from './cluster';
import { localCluster } from './local-cluster';
import { redisCluster } from './redis-cluster';

export function openCluster({ redisUrl }: Settings, log: Logger): Promise<Cluster> {
  return redisUrl ? redisCluster(redisUrl, log) : Promise.resolve(localCluster());
}
