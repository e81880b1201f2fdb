import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inSpanish, SPANISH_REASONS } from '../../web/src/admin/import/spanish-reasons';
import { read, workbook } from '../questions/import/support';

describe("the importer's reasons in Spanish", () => {
  it('are keyed by what the importer says', () => {
    const folder = 'src/questions/import';
    const source = readdirSync(folder)
      .map((file) => readFileSync(join(folder, file), 'utf8'))
      .join()
      .replace(/['`] \+\s+['`]/g, '');
    for (const [english, spanish] of Object.entries(SPANISH_REASONS)) {
      for (const part of english.split('{}')) assert.ok(source.includes(part), part);
      assert.equal(spanish.split('{}').length, english.split('{}').length, spanish);
    }
  });

  it("name the sheet and the field, and leave the file's own text alone", async () => {
    const header = ['Pregunta', 'Respuesta', 'Incorrecta 1'];
    const { skipped } = await read(
      workbook({
        Ríos: [header, ['¿Cuál?', 'a PDF {}', 'a PDF {}']],
        Montes: [header, ['¿Cuál?'.repeat(200), 'Teide', 'Aneto']],
      }),
    );
    assert.deepEqual(
      skipped.map(({ reason }) => inSpanish(reason)),
      [
        'Hoja "Ríos": "a PDF {}" figura como correcta y como incorrecta',
        'Hoja "Montes": El campo «pregunta» pasa de 1000 caracteres',
      ],
    );
  });

  it('say why a whole file is refused, and keep an unknown message', async () => {
    await assert.rejects(read('%PDF-1.7'), ({ message }) =>
      inSpanish(message).startsWith('Es un PDF. Guarda'),
    );
    assert.equal(inSpanish('Something new'), 'Something new');
  });
});
