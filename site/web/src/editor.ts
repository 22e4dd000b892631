// The code editor. The engine draws an empty #editor whose attributes say what it holds,
// and this puts the library's editor into it and keeps the two in step.
import { createEditor, type PrismEditor } from "prism-code-editor";
import { defaultKeymap, editHistory, editorCommands } from "prism-code-editor/commands";
import "prism-code-editor/languages/python";
import "prism-code-editor/prism/languages/python";
import type { Change, Frame } from "./protocol";
import type { Session } from "./session";

export function keepEditor(session: Session): (frame: Frame) => void {
  let editor: PrismEditor | undefined;
  /** The link whose code is in the editor, and that code as the work has it. */
  let shown = { link: "", code: "" };

  function typed(code: string): void {
    const host = editor?.container.parentElement;
    if (!editor || !host || code === shown.code) return;
    shown.code = code;
    const changes: Change[] = [[host.dataset.keeps ?? "", code]];
    if (session.address.link === shown.link) {
      session.change(changes, editor.textarea);
    } else {
      session.work.type(shown.link, changes); // another task is on its way, and this is not its code
      session.render();
    }
  }

  return ({ link }) => {
    const host = document.getElementById("editor");
    if (!host) return;
    const code = host.dataset.code ?? "";
    if (editor?.container.parentElement !== host) {
      shown = { link, code };
      editor = mount(host, code);
      editor.on("update", typed);
    }
    // An emptied editor stands for the starter code, which must not come back under the user's hands.
    const emptied = editor.focused && editor.value === "" && link === shown.link;
    shown.link = link;
    if (code !== editor.value && session.work.typed.length === 0 && !emptied) {
      shown.code = code;
      editor.setOptions({ value: code });
    }
    editor.textarea.ariaLabel = host.dataset.label ?? "";
    markError(editor, Number(host.dataset.errorLine));
  };
}

function mount(host: HTMLElement, value: string): PrismEditor {
  const keys = {
    ...defaultKeymap,
    "Mod+Enter": (): boolean => {
      document.getElementById("run")?.click();
      return true;
    },
  };
  const options = { language: "python", value, tabSize: 4, insertSpaces: true, wordWrap: true };
  const editor = createEditor(host, options, editorCommands(keys), editHistory());
  editor.textarea.id = "knob-code";
  editor.textarea.setAttribute("autocorrect", "off");
  editor.textarea.setAttribute("aria-describedby", "code-status editor-keys");
  // Tab indents, so the keyboard needs another way out. The library's Escape would lose the place.
  editor.keyCommandMap.Escape = (): boolean => {
    document.getElementById("run")?.focus();
    return true;
  };
  return editor;
}

function markError(editor: PrismEditor, line: number): void {
  const [marked, wanted] = [editor.container.querySelector(".error-line"), line > 0 ? editor.lines[line] : null];
  editor.textarea.ariaInvalid = String(line > 0);
  if (marked === wanted) return;
  marked?.classList.remove("error-line");
  wanted?.classList.add("error-line");
  if (wanted) editor.container.scrollTop = wanted.offsetTop - editor.container.clientHeight / 2;
}
