import { readFile, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { HostError } from '../host-error';
import { categoryKey } from '../protocol/common';
import { LANGS } from '../protocol/langs';
import { importFile, type ImportOptions, type ImportReport } from '../questions/import/import-file';
import { checkFileSize } from '../questions/import/limits';
import { runTask, type Task } from './task';

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission denied',
};
const PROGRESS_STEPS = 10;

const count = (number: number): string => number.toLocaleString('en');

function cannotRead(path: string): (error: NodeJS.ErrnoException) => never {
  return ({ code = '', message }) => {
    throw new HostError(`Cannot read ${path}: ${FILE_PROBLEMS[code] ?? message}`);
  };
}

async function checkFile(path: string): Promise<void> {
  const file = await stat(path).catch(cannotRead(path));
  if (!file.isFile()) throw new HostError(`Cannot read ${path}: it is not a file`);
  checkFileSize(file.size);
}

export const importTask: Task<ImportOptions & { path: string }, ImportReport> = {
  name: 'import',
  setsUpDatabase: true,
  async run(context, { path, ...options }, progress) {
    const bytes = await readFile(path).catch(cannotRead(path));
    progress(`Reading ${basename(path)}`);
    let shownStep = 0;
    return importFile(context, bytes, { ...options, filename: basename(path) }, (done, total) => {
      const step = Math.floor((done / total) * PROGRESS_STEPS);
      if (!(step > shownStep)) return;
      shownStep = step;
      progress(`${options.dryRun ? 'Checking' : 'Storing'} questions: ${count(done)} of ${count(total)}`);
    });
  },
};

function parseCategory(name: string): string {
  const { data } = categoryKey.safeParse(name);
  if (!data) throw new HostError('--category takes a name of 1 to 60 characters');
  return data;
}

function show({ imported, duplicates, skipped }: ImportReport, dryRun: boolean): void {
  for (const { line, reason } of skipped) console.log(`Skipped line ${line}: ${reason}`);
  const totals = `${count(imported)} imported, ${count(duplicates)} duplicates, ${count(skipped.length)} skipped`;
  console.log(dryRun ? `Dry run, nothing was stored. It would give: ${totals}` : totals);
  if (imported + duplicates === 0) process.exitCode = 1;
}

export const importCommand = new Command('import')
  .description(
    'import questions from CSV, TSV, XLSX, Open Trivia DB JSON or GIFT, also while the server runs',
  )
  .argument('<file>', 'up to 20 MB and 100,000 questions; docs/import.md has the formats')
  .option('--category <name>', "the category of all its questions, in place of the file's", parseCategory)
  .addOption(new Option('--lang <lang>', 'the language of its questions and numbers').choices(LANGS))
  .option('--dry-run', 'report what would be imported, and store nothing', false)
  .action(async (file: string, options: ImportOptions) => {
    const path = resolve(file);
    // First, so that a mistyped name sets up no database.
    await checkFile(path);
    show(await runTask(importTask, { ...options, path }), options.dryRun);
  });
