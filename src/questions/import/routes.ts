import { pipeline } from 'node:stream/promises';
import type { Context } from '../../context';
import type { Routes } from '../../http/api-router';
import { readQuestions } from '../add-questions';
import { exportCsv, templateCsv } from './export';
import { importFile } from './import-file';

const FILENAMES = {
  en: { export: 'questions.csv', template: 'template.csv' },
  es: { export: 'preguntas.csv', template: 'plantilla.csv' },
};

export function importRoutes(context: Context): Routes {
  return {
    'POST /admin/questions/import': ({ body, query }) => importFile(context, body, query),

    'GET /admin/questions/export': async ({ query: { category, lang }, response }) => {
      response.attachment(FILENAMES[lang].export);
      try {
        await pipeline(exportCsv(readQuestions(context, category), lang), response);
      } catch (error) {
        // A cancelled download is no fault.
        if ((error as NodeJS.ErrnoException).code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
      }
    },

    'GET /admin/questions/template': ({ query: { lang }, response }) => {
      response.attachment(FILENAMES[lang].template).send(templateCsv(lang));
    },
  };
}
