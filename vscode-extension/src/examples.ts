/** The Examples view: the projects' decisions, under the documents that they were made in. */

import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient";

import { type Server, withoutIcons } from "./server";

export interface Decision {
  project: string;
  id: string;
  topic: "attachment" | "sense" | "span" | "note" | "tokens";
  words: string;
  answer: string;
  sentence: string;
  document: string | null;
  annotator: string;
  time: string;
  note: string;
}

interface Group {
  name: string;
  decisions: Decision[];
}

const MILLISECONDS_OF_REST = 200;
const READ_ONLY_COMMANDS = ["plainsense.decisions", "plainsense.readings", "plainsense.locate"];
const MOST_UNFOLDED = 50;

export class Examples implements vscode.TreeDataProvider<Group | Decision> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {}

  show(): vscode.Disposable[] {
    const later = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.changed.fire(), MILLISECONDS_OF_REST);
    };
    const stores = vscode.workspace.createFileSystemWatcher("**/.plainsense/examples.jsonl");
    return [
      vscode.window.createTreeView("plainsense.examples", { treeDataProvider: this }),
      stores,
      ...[stores.onDidCreate, stores.onDidChange, stores.onDidDelete].map((event) => event(later)),
      vscode.workspace.onDidChangeWorkspaceFolders(later),
      vscode.window.onDidChangeVisibleTextEditors(later),
      this.server.onDidChangeState(later),
      this.server.onDidExecute(({ command }) => READ_ONLY_COMMANDS.includes(command) || later()),
    ];
  }

  async getChildren(parent?: Group | Decision): Promise<(Group | Decision)[]> {
    if (parent) {
      return "decisions" in parent ? parent.decisions : [];
    }
    const groups = new Map<string, Group>();
    for (const decision of await this.all()) {
      const key = `${decision.document} ${decision.project}`;
      const group = groups.get(key) ?? { name: decision.document ?? "Untitled", decisions: [] };
      groups.set(key, group);
      group.decisions.push(decision);
    }
    return [...groups.values()].sort((one, other) => one.name.localeCompare(other.name));
  }

  getTreeItem(node: Group | Decision): vscode.TreeItem {
    if ("decisions" in node) {
      const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
      const collapsibleState = node.decisions.length > MOST_UNFOLDED ? Collapsed : Expanded;
      return { label: node.name, description: `${node.decisions.length}`, collapsibleState };
    }
    const signature = `${node.annotator}, ${node.time.slice(0, 10)}`;
    return {
      label: node.words,
      description: node.answer,
      tooltip: [node.sentence, node.answer, node.note, signature].filter(Boolean).join("\n"),
      iconPath: new vscode.ThemeIcon(node.topic === "sense" ? "book" : "git-compare"),
      contextValue: "decision",
      command: { title: "Go to the sentence", command: "plainsense.editor.reveal", arguments: [node] },
    };
  }

  async search(): Promise<void> {
    const items = (await this.all()).map((decision) => ({
      label: withoutIcons(`${decision.words}: ${decision.answer}`),
      description: withoutIcons([decision.document, decision.annotator, decision.note].filter(Boolean).join(" · ")),
      detail: withoutIcons(decision.sentence),
      decision,
    }));
    const placeHolder = items.length ? "Search sentences, answers, documents and names" : "There are no decisions yet";
    const picked = await vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true, matchOnDetail: true });
    if (picked) {
      await this.reveal(picked.decision);
    }
  }

  async reveal({ project, id }: Decision): Promise<void> {
    const found = await this.server.execute<lsp.Location>("plainsense.locate", project, id);
    if (found) {
      const { start, end } = found.range;
      const selection = new vscode.Range(start.line, start.character, end.line, end.character);
      await vscode.window.showTextDocument(vscode.Uri.parse(found.uri), { selection });
    }
  }

  async forget({ project, id }: Decision): Promise<void> {
    await this.server.execute("plainsense.forget", project, id);
  }

  private async all(): Promise<Decision[]> {
    return (this.server.state === "running" && (await this.server.execute<Decision[]>("plainsense.decisions"))) || [];
  }
}
