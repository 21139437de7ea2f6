/** The language server's life: installing, starting, restarting, and running its commands. */

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import { NoPython, type Program, Programs } from "./program";

export type State = "missing" | "installing" | "starting" | "running" | "stopped";

const CLIENT_STATES = {
  [lsp.State.Starting]: "starting",
  [lsp.State.Running]: "running",
  [lsp.State.Stopped]: "stopped",
} as const;
const MOST_CRASHES = 4;
const MILLISECONDS_OF_MEMORY = 180_000;

export class Server {
  state: State = "starting";
  readonly log = vscode.window.createOutputChannel("Plainsense");
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly answered = new vscode.EventEmitter<{ command: string; result: unknown }>();
  readonly onDidChangeState = this.changed.event;
  readonly onDidExecute = this.answered.event;
  private readonly programs: Programs;
  private client: lsp.LanguageClient | undefined;
  private crashes: number[] = [];
  private turn = Promise.resolve();

  constructor(context: vscode.ExtensionContext) {
    this.programs = new Programs(context, this.log);
  }

  restart(): Promise<void> {
    return this.inTurn(() => this.start());
  }

  install(): Promise<void> {
    return this.inTurn(async () => {
      await this.unpack();
      await this.start();
    });
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error) => this.log.appendLine(String(error)));
  }

  /** Undefined if the command failed, which the user has then been told. */
  async execute<Result>(command: string, ...args: unknown[]): Promise<Result | undefined> {
    if (!this.client?.isRunning()) {
      void vscode.window.showWarningMessage("Plainsense is not running. Click it in the status bar to start it.");
      return undefined;
    }
    try {
      const result: unknown = await this.client.sendRequest(lsp.ExecuteCommandRequest.type, { command, arguments: args });
      this.answered.fire({ command, result });
      return result as Result;
    } catch (error) {
      const isShownByServer = error instanceof lsp.ResponseError && error.code === lsp.LSPErrorCodes.RequestFailed;
      if (!isShownByServer && this.state === "running") {
        void this.explain(error);
      }
      return undefined;
    }
  }

  /** One start or installation at a time. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(work).catch((error) => {
      this.enter(this.client?.isRunning() ? "running" : this.state === "installing" ? "missing" : "stopped");
      void this.explain(error);
    });
    return this.turn;
  }

  private async start(): Promise<void> {
    await this.stop();
    this.enter("starting");
    let program = await this.programs.find();
    if (program === "outdated") {
      await this.unpack();
      program = await this.programs.find();
    }
    if (typeof program === "string") {
      this.enter("missing");
      void this.offerToInstall();
      return;
    }
    this.client = this.clientOf(program);
    await this.client.start();
  }

  private clientOf({ command, args }: Program): lsp.LanguageClient {
    this.log.appendLine(`Starting ${command}`);
    const executable = { command, args: [...args, "serve"], options: { cwd: this.programs.home } };
    const client = new lsp.LanguageClient("plainsense", "Plainsense", executable, {
      // The server knows its formats, and plainsense.toml can add the comments of source code.
      documentSelector: [{ scheme: "file" }, { scheme: "untitled" }],
      outputChannel: this.log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      synchronize: { configurationSection: "plainsense" },
      errorHandler: { error: () => ({ action: lsp.ErrorAction.Continue }), closed: () => this.recover() },
      middleware: { executeCommand: (name, values: unknown[]) => this.execute(name, ...values) },
    });
    client.onDidChangeState(({ newState }) => client === this.client && this.enter(CLIENT_STATES[newState]));
    // A notification's buttons have no room for a list of senses.
    client.onRequest(lsp.ShowMessageRequest.type, async ({ message, actions = [] }) => {
      const items = actions.map((action) => ({ label: withoutIcons(action.title), action }));
      return (await vscode.window.showQuickPick(items, { placeHolder: message }))?.action ?? null;
    });
    return client;
  }

  /** With a new client: one that the library has restarted no longer pulls diagnostics after an edit. */
  private recover(): lsp.CloseHandlerResult {
    this.crashes = [...this.crashes.filter((time) => Date.now() - time < MILLISECONDS_OF_MEMORY), Date.now()];
    const isRestarted = this.state === "running" && this.crashes.length <= MOST_CRASHES;
    if (isRestarted) {
      setTimeout(() => void this.restart());
    }
    const message = isRestarted ? "Restarting after a crash." : "Plainsense has stopped. Its log may say why.";
    return { action: lsp.CloseAction.DoNotRestart, message, handled: isRestarted };
  }

  private async unpack(): Promise<void> {
    this.enter("installing");
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: "Installing Plainsense", cancellable: true },
      (progress, token) => this.programs.install((message) => progress.report({ message }), token),
    );
  }

  private async offerToInstall(): Promise<void> {
    const offer =
      "Plainsense needs its language server. Install it in a private folder? " +
      "That fetches some Python libraries once. Your text never leaves this computer.";
    if ((await vscode.window.showInformationMessage(offer, "Install", "Not Now")) === "Install") {
      await this.install();
    }
  }

  private async explain(error: unknown): Promise<void> {
    if (error instanceof NoPython) {
      const advice =
        "Plainsense needs Python 3.11 or later. Install it (on Debian and Ubuntu, with python3-venv) and " +
        "restart VS Code, or name it in the setting plainsense.python.";
      const choice = await vscode.window.showErrorMessage(advice, "Get Python", "Open Settings");
      if (choice === "Get Python") {
        await vscode.env.openExternal(vscode.Uri.parse("https://www.python.org/downloads/"));
      } else if (choice) {
        await vscode.commands.executeCommand("workbench.action.openSettings", "plainsense.python");
      }
    } else if (!(error instanceof vscode.CancellationError)) {
      const message = error instanceof Error ? error.message : String(error);
      this.log.appendLine(message);
      // A notification would turn a Markdown link into a live one.
      if (await vscode.window.showErrorMessage(`Plainsense: ${message.replaceAll("](", "] (")}`, "Show Log")) {
        this.log.show();
      }
    }
  }

  private enter(state: State): void {
    this.state = state;
    void vscode.commands.executeCommand("setContext", "plainsense.running", state === "running");
    this.changed.fire();
  }
}

/** In labels, VS Code draws `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}
