import { useState } from "preact/hooks";
import type { Language, Solution } from "../api/site";
import { recall, remember } from "../state/saved";
import { session } from "../state/session";

/** Well above any problem's limit on source, which the server applies. */
const MAX_UPLOAD_MIB = 4;

interface SourceFile {
  name: string;
  bytes: Uint8Array;
}

function base64Of(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Null unless the editor can hold the file without changing a letter of it. */
function editableText({ bytes }: SourceFile): string | null {
  const text = new TextDecoder().decode(bytes);
  return /[\0\uFFFD]/.test(text) ? null : text;
}

function keyOf(contest: string, problem: string): string {
  return `draft/${session.value?.account?.username ?? ""}/${contest}/${problem}`;
}

/** Makes a text the draft that the problem's page opens with. */
export function saveDraft(
  contest: string,
  problem: string,
  language: string,
  text: string,
): boolean {
  remember(`${keyOf(contest, problem)}/language`, language);
  return remember(keyOf(contest, problem), text);
}

/** A contestant's solution to one problem: the editor's text, or files that replace it. */
export function useDraft(contest: string, problem: string, languages: Language[]) {
  const key = keyOf(contest, problem);
  const [text, setText] = useState(() => recall(key) ?? "");
  const [saved, setSaved] = useState(true);
  const [files, setFiles] = useState<SourceFile[]>([]);
  const [chosen, setChosen] = useState(
    () => recall(`${key}/language`) ?? recall("language") ?? "cpp",
  );
  const language = languages.find(({ id }) => id === chosen) ?? languages[0];
  const fileName = `solution${language?.extensions[0] ?? ""}`;

  function choose(id: string): void {
    setChosen(id);
    remember("language", id);
    remember(`${key}/language`, id);
  }

  function write(next: string): void {
    setText(next);
    setSaved(remember(key, next));
  }

  async function upload(picked: File[]): Promise<void> {
    if (picked.reduce((sum, file) => sum + file.size, 0) > MAX_UPLOAD_MIB * 2 ** 20) {
      throw new Error(`That is over ${MAX_UPLOAD_MIB} MiB. Upload source code only.`);
    }
    const read = await Promise.all(
      picked.map(async (file) => ({
        name: file.name,
        bytes: new Uint8Array(await file.arrayBuffer()),
      })),
    );
    const fits = (candidate: Language | undefined): boolean =>
      read.some(({ name }) => candidate?.extensions.some((ending) => name.endsWith(ending)));
    const guess = [language, ...languages].find(fits);
    if (guess) choose(guess.id);
    const only = read.length === 1 && read[0] ? editableText(read[0]) : null;
    setFiles(only === null ? read : []);
    if (only !== null) write(only);
  }

  function solution(): Omit<Solution, "problem"> {
    if (!language) throw new Error("No judge has a language that this problem allows.");
    if (files.length === 0 && text.trim() === "")
      throw new Error("Write or upload a solution first.");
    const sent =
      files.length > 0 ? files : [{ name: fileName, bytes: new TextEncoder().encode(text) }];
    return {
      language: language.id,
      files: sent.map(({ name, bytes }) => ({ name, base64: base64Of(bytes) })),
    };
  }

  const detach = (): void => setFiles([]);
  return { text, saved, files, language, fileName, choose, write, upload, detach, solution };
}
