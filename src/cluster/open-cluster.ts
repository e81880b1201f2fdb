import type { Logger } from '../logger';
import type { Settings } from '../settings';
import type { Cluster } from './cluster';
import { localCluster } from './local-cluster';

export async function openCluster(_settings: Settings, _log: Logger): Promise<Cluster> {
  return localCluster();
}
