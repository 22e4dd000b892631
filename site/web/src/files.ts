// Takes the user's files from a picker or a drop. They stay handles, read a window at a time as the worker asks.
import type { NamedFile } from "./protocol";

/** Where files go. It is a list until the rest of the page has loaded, and takes them over. */
export interface Inbox {
  push(files: Promise<NamedFile[]>): unknown;
}

declare global {
  var inbox: Inbox;
}

export function named(file: File): NamedFile {
  return { name: file.webkitRelativePath || file.name, data: file };
}

export function acceptFiles(): void {
  globalThis.inbox = [];
  const root = document.documentElement;
  addEventListener("change", ({ target: picker }) => {
    if (!(picker instanceof HTMLInputElement) || !picker.files?.length) return;
    inbox.push(Promise.resolve([...picker.files].map(named)));
    picker.value = ""; // so that the same file can be chosen again
  });
  const wanted = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!wanted(event)) return;
    event.preventDefault();
    root.classList.add("dropping");
  });
  addEventListener("dragleave", () => root.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!wanted(event) || !event.dataTransfer) return;
    event.preventDefault();
    root.classList.remove("dropping");
    const found = [...event.dataTransfer.items].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? walk(entry) : file ? [named(file)] : [];
    });
    inbox.push(Promise.all(found).then((lists) => lists.flat()));
  });
}

async function walk(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const data = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), data }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const lists: NamedFile[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return lists.flat();
    lists.push(...(await Promise.all(batch.filter((child) => !child.name.startsWith(".")).map(walk))));
  }
}
