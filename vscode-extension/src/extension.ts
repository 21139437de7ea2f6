/** Wire the parts together. Our commands are named `plainsense.editor.*`; the others belong to the server. */

import * as vscode from "vscode";

import { Annotation, type Answer } from "./annotation";
import { type Decision, Examples } from "./examples";
import { goToFlag, trackEditor } from "./flags";
import { Panel } from "./panel";
import { Server } from "./server";
import { showStatus } from "./status";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  const current = trackEditor(context.subscriptions);
  const panel = new Panel(server, context.extensionUri, current);
  const examples = new Examples(server);
  const annotation = new Annotation(server, current);
  const commands = {
    showReadings: () => panel.show(),
    next: () => goToFlag(current(), "next"),
    previous: () => goToFlag(current(), "previous"),
    learn: () => server.execute("plainsense.learn"),
    search: () => examples.search(),
    reveal: (decision: Decision) => examples.reveal(decision),
    forget: (decision: Decision) => examples.forget(decision),
    annotate: () => annotation.answer(),
    blind: () => annotation.answer({ verb: "blind" }),
    answer: (answer: Answer) => annotation.answer(answer),
    example: () => openExample(context),
    install: () => server.install(),
    restart: () => server.restart(),
    log: () => server.log.show(),
  };
  context.subscriptions.push(
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`plainsense.editor.${name}`, run)),
    ...showStatus(server, current),
    ...examples.show(),
    ...annotation.show(),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("plainsense.path") && server.restart()),
  );
  void server.restart();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}

/** A copy, in a project of its own, so that trying things out leaves no trace in the writer's workspace. */
async function openExample({ extensionUri, globalStorageUri }: vscode.ExtensionContext): Promise<void> {
  const folder = vscode.Uri.joinPath(vscode.Uri.file(globalStorageUri.fsPath), "example");
  const manual = vscode.Uri.joinPath(folder, "pump-controller.md");
  await vscode.workspace.fs.writeFile(vscode.Uri.joinPath(folder, "plainsense.toml"), new Uint8Array());
  await vscode.workspace.fs.copy(vscode.Uri.joinPath(extensionUri, "dist/pump-controller.md"), manual, { overwrite: true });
  await vscode.window.showTextDocument(manual, { viewColumn: vscode.ViewColumn.Beside });
}
