import type { InputFile } from "stillmap";

export const isModel = ({ path }: InputFile): boolean => /\.gdg$/i.test(path);

export const pickedFiles = (files: Iterable<File>): InputFile[] =>
  Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, content: file }));

async function filesUnder(entry: FileSystemEntry): Promise<InputFile[]> {
  if (entry.isFile) {
    const content = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), content }];
  }
  // A folder is listed a hundred entries at a time.
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: InputFile[][] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map(filesUnder))));
  }
}

/** Call this during the drop event: its items are gone afterwards. */
export async function droppedFiles({ items }: DataTransfer): Promise<InputFile[]> {
  const found = Array.from(items, (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry ? filesUnder(entry) : pickedFiles(file ? [file] : []);
  });
  return (await Promise.all(found)).flat();
}
