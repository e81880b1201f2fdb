import { Command, InvalidArgumentError } from 'commander';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { playTournament, winShare, type Fixture } from '../rules/tournament';

const MAX_SEED = 2 ** 32 - 1;
const MAX_MATCHES = 100_000;
const HEADINGS = ['Mode', 'Bot', 'Against', 'Won', 'Lost', 'Drawn', 'Win share'];
const TEXT_COLUMNS = 3;

export const tournamentCommand = new Command('tournament')
  .description('play each house bot against the level below, and print the results')
  .option('--seed <number>', 'the same seed gives the same table', wholeNumber(0, MAX_SEED), 1)
  .option('--matches <number>', 'matches for each row', wholeNumber(1, MAX_MATCHES), 1000)
  .action(({ seed, matches }: { seed: number; matches: number }) => {
    const generator = mersenne(seed);
    const fixtures = playTournament(matches, () => uniformFloat64(generator));
    console.log(formatTable([HEADINGS, ...fixtures.map(cellsOf)]));
  });

function wholeNumber(least: number, most: number): (typed: string) => number {
  return (typed) => {
    const value = Number(typed);
    if (/^\d+$/.test(typed) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

function cellsOf(fixture: Fixture): string[] {
  const share = winShare(fixture);
  return [
    fixture.mode,
    ...fixture.bots.map(({ level, strategy }) => `${level} ${strategy}`),
    ...[...fixture.wins, fixture.draws].map(String),
    share === null ? '-' : `${(100 * share).toFixed(1)}%`,
  ];
}

function formatTable(rows: string[][]): string {
  const align = (cell: string, column: number): string => {
    const width = Math.max(...rows.map((row) => row[column]?.length ?? 0));
    return column < TEXT_COLUMNS ? cell.padEnd(width) : cell.padStart(width);
  };
  return rows.map((row) => row.map(align).join('  ')).join('\n');
}
