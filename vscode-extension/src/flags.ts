/** The flags of a document, as VS Code holds them. */

import * as vscode from "vscode";

const PROSE = "markdown plaintext mdx restructuredtext asciidoc latex tex html xml dita".split(" ");

export function flagsOf(document: vscode.TextDocument): vscode.Range[] {
  return vscode.languages
    .getDiagnostics(document.uri)
    .filter(({ source, code }) => source === "plainsense" && typeof code === "string" && code.startsWith("ambiguous-"))
    .map(({ range }) => range)
    .sort((one, other) => one.start.compareTo(other.start));
}

export function isProse(document: vscode.TextDocument | undefined): document is vscode.TextDocument {
  const isServed = document?.uri.scheme === "file" || document?.uri.scheme === "untitled";
  return isServed && (PROSE.includes(document.languageId) || flagsOf(document).length > 0);
}

/** It wraps around at the ends of the document. */
export async function goToFlag(editor: vscode.TextEditor | undefined, direction: "next" | "previous"): Promise<void> {
  const flags = editor ? flagsOf(editor.document) : [];
  const flag =
    direction === "next"
      ? (flags.find(({ start }) => editor?.selection.active.isBefore(start)) ?? flags[0])
      : (flags.findLast(({ start }) => editor?.selection.active.isAfter(start)) ?? flags.at(-1));
  if (editor && flag) {
    const selection = new vscode.Range(flag.start, flag.start);
    await vscode.window.showTextDocument(editor.document, { selection, viewColumn: editor.viewColumn });
  } else {
    vscode.window.setStatusBarMessage("No ambiguous phrases here", 3000);
  }
}

/** The active editor, or else the visible prose that was last worked on, as when a panel has the focus. */
export function trackEditor(subscriptions: vscode.Disposable[]): () => vscode.TextEditor | undefined {
  let last = vscode.window.activeTextEditor;
  subscriptions.push(vscode.window.onDidChangeActiveTextEditor((editor) => (last = editor ?? last)));
  return () => {
    const visible = vscode.window.visibleTextEditors;
    return (
      vscode.window.activeTextEditor ??
      visible.find(({ document }) => document === last?.document) ??
      visible.find(({ document }) => isProse(document))
    );
  };
}
