/**
 * The importer's messages in Spanish, keyed by their English as gettext does. Each `{}` is a part that
 * varies, and is looked up in its turn. A test checks that the importer still says each of them.
 */
export const SPANISH_REASONS: Record<string, string> = {
  'Sheet {}: {}': 'Hoja {}: {}',
  'Question {}: {}': 'Pregunta {}: {}',

  'The question is empty': 'La pregunta está vacía',
  'The right answer is missing': 'Falta la respuesta correcta',
  'The right answer is empty': 'La respuesta correcta está vacía',
  'The options are missing': 'Faltan las opciones',
  '{} is both right and wrong': '{} figura como correcta y como incorrecta',
  'There is no wrong answer to choose from': 'No hay ninguna respuesta incorrecta',
  'There are over {} wrong answers': 'Hay más de {} respuestas incorrectas',
  'The {} is longer than {} characters': 'El campo «{}» pasa de {} caracteres',
  'The language {} is neither en nor es': 'El idioma {} no es «en» ni «es»',
  'This is a total, not a question': 'Es un total, no una pregunta',
  'The answer {} is not a number, true or false, and there is no wrong answer':
    'La respuesta {} no es un número, ni verdadero o falso, y no hay respuestas incorrectas',
  '{} is ambiguous, as one wrong answer or several: end each with |':
    '{} puede ser una respuesta incorrecta o varias: termina cada una con |',
  'Some letters were lost when the file was saved ({}): type them again and save as UTF-8':
    'Se perdieron letras al guardar el archivo ({}): vuelve a escribirlas y guárdalo como UTF-8',

  'The answer must be below 10^12: ask for it in millions':
    'La respuesta debe ser menor que 10¹²: pregúntala en millones',
  'The answer is 0 (to 3 decimals), and guesses are scored in percent of it: add a wrong answer':
    'La respuesta es 0 (con 3 decimales) y el error se mide en porcentaje: añade una respuesta incorrecta',
  '{} is ambiguous: {} in English, {} in Spanish. Choose the language, or write it without a thousands mark and not with exactly 3 decimals':
    '{} es ambiguo: {} en inglés y {} en español. Elige el idioma, o escríbelo sin separador de miles y sin 3 decimales justos',
  '{} is ambiguous, since the unit is already {}': '{} es ambiguo, porque la unidad ya es {}',
  'The answer is in {}, but the unit is {}': 'La respuesta está en {}, pero la unidad es {}',
  'The unit {} is a number: if the answer has a comma, put it in quotes':
    'La unidad {} es un número: si la respuesta lleva coma, ponla entre comillas',
  'The tolerance {} is no percentage': 'La tolerancia {} no es un porcentaje',

  'This file seems to count its options from 0: count them from 1, or use letters':
    'Parece que el archivo cuenta las opciones desde 0: cuéntalas desde 1 o usa letras',
  'The right answer {} is not the text, number or letter of an option':
    'La respuesta correcta {} no es el texto, el número ni la letra de ninguna opción',
  'The right answer {} is ambiguous: it is an option\'s text, and also the position of {}. Write "option {}" or "option {}"':
    'La respuesta correcta {} es ambigua: es el texto de una opción y la posición de {}. Escribe "opción {}" u "opción {}"',
  'The spreadsheet holds a date in place of an answer, as it does when one types 1/2 or 3-5: format the cell as text and type it again':
    'La hoja tiene una fecha en lugar de una respuesta, como pasa al escribir 1/2 o 3-5: da a la celda formato de texto y vuelve a escribirla',
  'A quote (") opens a cell and is not closed': 'Unas comillas (") abren una celda y no se cierran',
  'The row has more cells than the header: put quotes around text that holds the separator':
    'La fila tiene más celdas que la cabecera: pon entre comillas el texto que contenga el separador',
  'It has no header row, so none of it was read': 'No tiene fila de cabecera, así que no se ha leído',

  'Its URL encoding is broken': 'Su codificación URL está dañada',
  'Its {} is missing or not valid': 'Su {} falta o no es válido',
  'This is not valid GIFT{}': 'No es GIFT válido{}',
  ': a question has its answers in one pair of { }, and a blank line after it':
    ': una pregunta lleva sus respuestas en un solo par de { } y una línea en blanco después',
  ': write numbers with a decimal point, and put {} before = ~ # { } in an answer':
    ': escribe los números con punto decimal y pon {} delante de = ~ # { } en las respuestas',
  'The question is too long, or holds a picture': 'La pregunta es demasiado larga o contiene una imagen',
  'The question needs a picture or a recording': 'La pregunta necesita una imagen o una grabación',
  'No answer is marked as right': 'Ninguna respuesta está marcada como correcta',
  'A short-answer question cannot be played: add a wrong answer with ~':
    'Una pregunta de respuesta corta no se puede jugar: añade una incorrecta con ~',
  '{} questions cannot be played': 'Las preguntas de tipo {} no se pueden jugar',

  'The file is empty.': 'El archivo está vacío.',
  'The file has no questions.': 'El archivo no tiene preguntas.',
  'No header row was found. It needs a "question" and an "answer" or "correct" column ("pregunta" and "respuesta" or "correcta"), as in the template.':
    'Falta la fila de cabecera. Necesita una columna "pregunta" y otra "respuesta" o "correcta", como en la plantilla.',
  'Line {} has more than one column for the {}: {}. Rename or remove one.':
    'La línea {} tiene más de una columna para «{}»: {}. Cambia el nombre de una o quítala.',
  'The workbook is damaged or incomplete. Open it and save it again as .xlsx.':
    'El libro está dañado o incompleto. Ábrelo y vuelve a guardarlo como .xlsx.',
  'The file has no GIFT question, with its answers in { }.':
    'El archivo no tiene ninguna pregunta GIFT, con sus respuestas entre { }.',
  'The file is not valid JSON: {}': 'El archivo no es JSON válido: {}',
  'The JSON is not from Open Trivia DB: it needs {}, each with {}, {} and {}.':
    'El JSON no es de Open Trivia DB: necesita {}, cada uno con {}, {} e {}.',
  'This is {}. Save the questions as an Excel workbook (.xlsx) or as CSV UTF-8.':
    'Es {}. Guarda las preguntas como libro de Excel (.xlsx) o como CSV UTF-8.',
  'an old Office file (.xls or .doc), or a workbook with a password':
    'un archivo antiguo de Office (.xls o .doc) o un libro con contraseña',
  'a PDF': 'un PDF',
  'a rich text document (.rtf)': 'un documento de texto enriquecido (.rtf)',
  'XML or a web page (from Moodle, export GIFT instead)': 'XML o una página web (en Moodle, exporta GIFT)',
  'neither text nor a workbook': 'algo que no es texto ni un libro',
  'an OpenDocument file (.ods or .odt)': 'un archivo OpenDocument (.ods u .odt)',
  'a Numbers or Pages file': 'un archivo de Numbers o Pages',
  'a Word document': 'un documento de Word',
  'a binary Excel workbook (.xlsb)': 'un libro binario de Excel (.xlsb)',
  'a ZIP archive with no workbook in it': 'un ZIP que no contiene ningún libro',

  '{}. Split it into smaller files.': '{}. Divídelo en archivos más pequeños.',
  'The file is over the limit of {} questions': 'El archivo pasa del límite de {} preguntas',
  'The workbook is over the limit of {} when unpacked': 'El libro pasa del límite de {} al descomprimirlo',
  'The file takes over {} seconds to read': 'Leer el archivo lleva más de {} segundos',
  'The file takes over {} MB of memory to read': 'Leer el archivo ocupa más de {} MB de memoria',

  question: 'pregunta',
  answer: 'respuesta',
  unit: 'unidad',
  category: 'categoría',
  explanation: 'explicación',
  source: 'fuente',
};

const TEMPLATES = Object.entries(SPANISH_REASONS).map(([english, spanish]) => {
  const fixedParts = english.split('{}').map((part) => part.replace(/[^\w ]/g, '\\$&'));
  return { pattern: new RegExp(`^${fixedParts.join('(.*?)')}$`, 's'), spanish };
});

/** A message that is not in the catalogue stays in English. */
export function inSpanish(message: string): string {
  for (const { pattern, spanish } of TEMPLATES) {
    const parts = pattern.exec(message)?.slice(1);
    if (parts) return spanish.replaceAll('{}', () => inSpanish(parts.shift() ?? ''));
  }
  return message;
}
