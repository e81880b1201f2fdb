import { useState, type ReactNode } from 'react';
import { LANGS, type Lang } from '../../../../src/protocol/langs';
import { api } from '../../api';
import { useLang } from '../../i18n';
import { Select } from '../../ui/fields';
import { CategoryInput, CategorySelect } from '../CategoryFields';
import { Download, Heading } from '../parts';
import { useCategories, type CategoryList } from '../use-categories';
import { useSettled } from '../use-settled';
import { LANG_NAMES, useAdminWords } from '../words';
import { Upload } from './Upload';
import { useImportWords } from './words';
import './import.css';

/** Each change of the category sends the whole file again. */
const TYPING_PAUSE_MS = 700;

/** On a phone, what becomes of the file would otherwise be below the screen's edge. */
function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

export function Import(): ReactNode {
  const words = useImportWords();
  const { language } = useAdminWords();
  const categories = useCategories();
  const [chosen, setChosen] = useState<{ file: File; at: number }>();
  const [lang, setLang] = useState<Lang>();
  const [typed, setTyped] = useState('');
  const category = useSettled(typed.trim(), TYPING_PAUSE_MS);
  return (
    <>
      <Heading title={words.title} about={words.about} />
      <div className="card stack">
        <FileDrop name={chosen?.file.name} onFile={(file) => setChosen({ file, at: Date.now() })} />
        <div className="pair">
          <CategoryInput
            among={categories.all}
            hint={words.categoryHint}
            onChange={({ target }) => setTyped(target.value)}
          />
          <Select
            label={language}
            onChange={({ target }) => setLang(LANGS.find((key) => key === target.value))}
          >
            <option value="">{words.fromFile}</option>
            {LANGS.map((key) => (
              <option key={key} value={key}>
                {LANG_NAMES[key]}
              </option>
            ))}
          </Select>
        </div>
      </div>
      {chosen && (
        <div key={chosen.at} className="upload" ref={bringIntoView}>
          <Upload
            key={`${lang} ${category}`}
            file={chosen.file}
            lang={lang}
            category={category || undefined}
            isStale={category !== typed.trim()}
            onImported={categories.reload}
          />
        </div>
      )}
      <Downloads categories={categories} />
    </>
  );
}

/** The input covers the whole area, so the browser itself takes a dropped file. */
function FileDrop({ name, onFile }: { name?: string; onFile: (file: File) => void }): ReactNode {
  const words = useImportWords();
  const [isOver, setOver] = useState(false);
  return (
    <label className={`file-drop ${isOver ? 'over' : ''}`}>
      <input
        type="file"
        title=""
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={() => setOver(false)}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onFile(file);
          // Otherwise choosing the same file again, once mended, would be no change.
          target.value = '';
        }}
      />
      <strong>{words.choose}</strong>
      {name ? <span className="tag">{name}</span> : <span className="muted">{words.formats}</span>}
    </label>
  );
}

function Downloads({ categories }: { categories: CategoryList }): ReactNode {
  const words = useImportWords();
  const lang = useLang();
  const [category, setCategory] = useState<string>();
  return (
    <div className="columns top">
      <section className="card stack">
        <h2>{words.templateTitle}</h2>
        <p>{words.templateText}</p>
        <Download
          filename={words.templateFile}
          fetch={() => api('GET /admin/questions/template', { query: { lang } })}
        >
          {words.template}
        </Download>
      </section>
      <section className="card stack">
        <h2>{words.exportTitle}</h2>
        <p>{words.exportText}</p>
        <CategorySelect
          among={categories.all}
          onChange={({ target }) => setCategory(target.value || undefined)}
        />
        <Download
          filename={words.exportFile}
          fetch={() => api('GET /admin/questions/export', { query: { lang, category } })}
        >
          {words.export}
        </Download>
      </section>
    </div>
  );
}
