/** The status item: the server's state, and how many flags the document has. */

import * as vscode from "vscode";

import { flagsOf, isProse } from "./flags";
import type { Server } from "./server";

const IDLE = {
  missing: ["$(cloud-download) Install Plainsense", "The language server is not installed", "install"],
  installing: ["$(sync~spin) Plainsense", "Installing the language server", "log"],
  starting: ["$(sync~spin) Plainsense", "Starting", "log"],
  stopped: ["$(error) Plainsense", "The language server has stopped. Click to restart it.", "restart"],
} as const;

export function showStatus(server: Server, current: () => vscode.TextEditor | undefined): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  item.name = "Plainsense";

  function update(): void {
    const document = current()?.document;
    void vscode.commands.executeCommand("setContext", "plainsense.isProse", isProse(document));
    if (!isProse(document)) {
      return item.hide();
    }
    const [text, tooltip, command] = server.state === "running" ? counted(document) : IDLE[server.state];
    Object.assign(item, { text, tooltip, command: `plainsense.editor.${command}` });
    item.backgroundColor =
      server.state === "stopped" ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    item.show();
  }

  update();
  return [
    item,
    server.onDidChangeState(update),
    vscode.languages.onDidChangeDiagnostics(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidOpenTextDocument(update), // It also fires when the language is changed.
  ];
}

function counted(document: vscode.TextDocument): [string, string, string] {
  const count = flagsOf(document).length;
  const tooltip = `${count} ambiguous phrase${count === 1 ? "" : "s"}. Click to go to the next.`;
  return count
    ? [`$(info) Plainsense: ${count}`, tooltip, "next"]
    : ["$(check) Plainsense", "No ambiguous phrases", "showReadings"];
}
