/** The readings panel, which follows the cursor. */

import * as vscode from "vscode";

import { goToFlag } from "./flags";
import type { Readings, Wish } from "./readings";
import type { Server } from "./server";

const MILLISECONDS_OF_REST = 80;
const BUTTON_COMMANDS = ["plainsense.record", "plainsense.forget", "plainsense.apply"];

export class Panel {
  private panel: vscode.WebviewPanel | undefined;
  private width = 0;
  private asked = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Server,
    private readonly root: vscode.Uri,
    private readonly current: () => vscode.TextEditor | undefined,
  ) {}

  show(): void {
    if (this.panel) {
      return this.panel.reveal();
    }
    const panel = vscode.window.createWebviewPanel("plainsense.readings", "Readings", vscode.ViewColumn.Beside, {
      enableScripts: true,
      localResourceRoots: [this.root],
    });
    const later = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.update(), MILLISECONDS_OF_REST);
    };
    const listeners = [
      panel.webview.onDidReceiveMessage((wish: Wish) => this.grant(wish).then(later)),
      vscode.window.onDidChangeTextEditorSelection(later),
      vscode.window.onDidChangeActiveTextEditor(later),
      vscode.languages.onDidChangeDiagnostics(later),
      this.server.onDidChangeState(later),
    ];
    panel.onDidDispose(() => {
      vscode.Disposable.from(...listeners).dispose();
      this.panel = undefined;
    });
    panel.iconPath = vscode.Uri.joinPath(this.root, "media/icon.png");
    panel.webview.html = this.page(panel.webview);
    this.panel = panel;
  }

  private async grant(wish: Wish): Promise<void> {
    const editor = this.current();
    if (wish.kind === "width") {
      this.width = wish.width;
    } else if (wish.kind === "press" && BUTTON_COMMANDS.includes(wish.button.command)) {
      await this.server.execute(wish.button.command, ...wish.button.arguments);
    } else if (wish.kind === "next") {
      await goToFlag(editor, "next");
      this.panel?.reveal();
    } else if (wish.kind === "leave" && editor) {
      await vscode.window.showTextDocument(editor.document, editor.viewColumn);
    }
  }

  private async update(): Promise<void> {
    if (!this.panel?.visible || !this.width) {
      return;
    }
    const [editor, asked] = [this.current(), ++this.asked];
    let readings: Readings | undefined;
    if (editor && this.server.state === "running") {
      const { line, character } = editor.selection.active;
      const uri = editor.document.uri.toString();
      readings = await this.server.execute<Readings>("plainsense.readings", uri, { line, character }, this.width);
    }
    if (asked === this.asked) {
      await this.panel?.webview.postMessage({ readings });
    }
  }

  private page(webview: vscode.Webview): string {
    const address = (file: string) => webview.asWebviewUri(vscode.Uri.joinPath(this.root, file)).toString();
    const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
    return `<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8">
          <meta http-equiv="Content-Security-Policy" content="${policy}">
          <link rel="stylesheet" href="${address("media/panel.css")}">
          <title>Readings</title>
        </head>
        <body><main aria-live="polite"></main><script src="${address("dist/webview.js")}"></script></body>
      </html>`;
  }
}
