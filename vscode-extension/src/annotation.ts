/** Annotation mode: one key a decision (see `keybindings` in package.json), and its progress in the status bar. */

import * as vscode from "vscode";

import { isProse } from "./flags";
import { type Server, withoutIcons } from "./server";

export interface Answer {
  verb: string;
  value?: unknown;
}

interface Progress {
  on: boolean;
  blind: boolean;
  only: string;
  decided: number;
  total: number;
  item: { question: string; choices: string[] } | null;
}

const COMMAND = "plainsense.annotate";
const KEYS =
  "a accept · 1–9 choose · p pick from all · g the word at the cursor · x none fits · ? ambiguous\n" +
  "A whole sentence · s skip · n next · u undo · c compound · m note · o only · q leave";

export class Annotation {
  private readonly item = vscode.window.createStatusBarItem("annotation", vscode.StatusBarAlignment.Left);
  private readonly locked = new Set<string>();
  private isOn = false;
  private turn = Promise.resolve();

  constructor(
    private readonly server: Server,
    private readonly current: () => vscode.TextEditor | undefined,
  ) {}

  show(): vscode.Disposable[] {
    this.item.name = "Plainsense annotation";
    this.item.command = "plainsense.editor.annotate";
    this.item.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");
    return [
      this.item,
      this.server.onDidChangeState(() => this.update(undefined)),
      vscode.window.onDidChangeActiveTextEditor(() => this.protect()),
      // Code actions run these commands too.
      this.server.onDidExecute(({ command, result }) => {
        if (command.startsWith(COMMAND) && result) {
          this.update(result as Progress);
        }
      }),
    ];
  }

  /** Quick keys wait their turn, so that each answers the item that the one before it moved to. */
  answer(answer?: Answer): Promise<void> {
    this.turn = this.turn.then(() => this.send(answer));
    return this.turn;
  }

  private async send(answer: Answer | undefined): Promise<void> {
    const editor = this.current();
    if (!editor) {
      return void vscode.window.showInformationMessage("Open a document to annotate.");
    }
    const plain = ({ line, character }: vscode.Position) => ({ line, character });
    const { start, end, isEmpty } = editor.selection;
    const place = isEmpty ? plain(start) : { start: plain(start), end: plain(end) };
    const isNote = answer?.verb === "note";
    const value = isNote ? await vscode.window.showInputBox({ prompt: "A note on this item" }) : answer?.value;
    if (!isNote || value !== undefined) {
      const command = answer ? `${COMMAND}.${answer.verb}` : COMMAND;
      await this.server.execute(command, editor.document.uri.toString(), place, ...(value === undefined ? [] : [value]));
    }
  }

  /** The item is selected, so a stray key would replace it. VS Code locks and unlocks only the active editor. */
  private protect(): void {
    const document = vscode.window.activeTextEditor?.document;
    const uri = document?.uri.toString() ?? "";
    if (this.isOn && isProse(document) && !this.locked.has(uri)) {
      this.locked.add(uri);
      void vscode.commands.executeCommand("workbench.action.files.setActiveEditorReadonlyInSession");
    } else if (!this.isOn && this.locked.delete(uri)) {
      void vscode.commands.executeCommand("workbench.action.files.resetActiveEditorReadonlyInSession");
    }
  }

  private update(progress: Progress | undefined): void {
    this.isOn = progress?.on ?? false;
    void vscode.commands.executeCommand("setContext", "plainsense.annotating", this.isOn);
    this.protect();
    if (!progress?.on) {
      return this.item.hide();
    }
    const { decided, total, blind, only, item } = progress;
    const parts = [`Annotating ${decided}/${total}`, blind && "blind", only, item?.question ?? "nothing left"];
    this.item.text = `$(tag) ${withoutIcons(parts.filter(Boolean).join(" · "))}`;
    this.item.tooltip = [...(item?.choices ?? []).slice(0, 9).map((each, at) => `${at + 1}  ${each}`), KEYS].join("\n");
    this.item.show();
  }
}
