/** Find the `plainsense` program, or install the packed wheel into a private environment. */

import { execFile, spawn } from "node:child_process";
import * as fs from "node:fs/promises";
import { homedir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import * as vscode from "vscode";

export interface Program {
  command: string;
  args: string[];
}

interface Installation {
  folder: string;
  wheel: string;
}

export class NoPython extends Error {}

const IS_WINDOWS = process.platform === "win32";
const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const PYTHON_TEST = "import sys, venv, ensurepip; sys.exit(sys.version_info < (3, 11))";

export class Programs {
  /** Programs run here, so that nothing in the workspace is found by way of the working folder. */
  readonly home: string;
  private readonly marker: string;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.OutputChannel,
  ) {
    this.home = context.globalStorageUri.fsPath;
    this.marker = path.join(this.home, "installation.json");
  }

  /** By the setting, then on PATH, then our own. "outdated" means that our own came with another version. */
  async find(): Promise<Program | "missing" | "outdated"> {
    await fs.mkdir(this.home, { recursive: true });
    const command = (await chosen("path")) ?? (await onPath("plainsense"))[0];
    if (command) {
      return { command, args: [] };
    }
    const own = await this.installation();
    if (!own) {
      return "missing";
    }
    const python = pythonIn(own.folder);
    const isCurrent = own.wheel === (await this.wheel()).identity && (await isProgram(python));
    return isCurrent ? { command: python, args: ["-I", "-m", "plainsense_server"] } : "outdated";
  }

  /** Each installation has a folder of its own, so a failed one, or one in another window, harms nothing. */
  async install(report: (message: string) => void, token: vscode.CancellationToken): Promise<void> {
    await fs.mkdir(this.home, { recursive: true });
    const [python, wheel, earlier] = await Promise.all([this.python(), this.wheel(), this.installation()]);
    const folder = await fs.mkdtemp(path.join(this.home, "python-"));
    try {
      report("making a private environment");
      await this.run(python, ["-m", "venv", folder], token);
      // The wheel is named by its path, so only the libraries that it needs come from an index.
      const pip = ["-m", "pip", "install", "--no-input", "--no-compile", "--disable-pip-version-check", wheel.file];
      await this.run(pythonIn(folder), pip, token, (line) => {
        const library = /^Collecting ([\w.-]+)/.exec(line)?.[1];
        if (library || line.startsWith("Installing collected")) {
          report(library ? `fetching ${library}` : "unpacking");
        }
      });
      await fs.writeFile(this.marker, JSON.stringify({ folder: path.basename(folder), wheel: wheel.identity }));
    } catch (error) {
      await this.remove(folder);
      throw error;
    }
    if (earlier) {
      await this.remove(earlier.folder);
    }
  }

  private async installation(): Promise<Installation | undefined> {
    try {
      const { folder, wheel } = JSON.parse(await fs.readFile(this.marker, "utf8")) as Installation;
      return /^python-\w+$/.test(folder) ? { folder: path.join(this.home, folder), wheel } : undefined;
    } catch {
      return undefined;
    }
  }

  private async wheel(): Promise<{ file: string; identity: string }> {
    const folder = this.context.asAbsolutePath("dist/wheel");
    const [name = ""] = await fs.readdir(folder);
    const file = path.join(folder, name);
    return { file, identity: `${name} ${(await fs.stat(file)).size}` };
  }

  private async python(): Promise<string> {
    const setting = await chosen("python");
    for (const python of setting ? [setting] : (await Promise.all(PYTHONS.map(onPath))).flat()) {
      try {
        await promisify(execFile)(python, ["-I", "-c", PYTHON_TEST], { cwd: this.home, timeout: 30_000 });
        return python;
      } catch {
        this.log.appendLine(`${python} is not Python 3.11 or later with venv and ensurepip.`);
      }
    }
    throw new NoPython();
  }

  private run(python: string, args: string[], token: vscode.CancellationToken, hear?: (line: string) => void) {
    this.log.appendLine([python, ...args].join(" "));
    return new Promise<void>((resolve, reject) => {
      const child = spawn(python, ["-I", "-u", ...args], { cwd: this.home, windowsHide: true });
      const cancelling = token.onCancellationRequested(() => child.kill());
      let last = "";
      for (const input of [child.stdout, child.stderr]) {
        createInterface({ input }).on("line", (line) => {
          this.log.appendLine(line);
          last = line.trim() || last;
          hear?.(line);
        });
      }
      child.on("error", reject).on("close", (status) => {
        cancelling.dispose();
        if (status === 0) {
          resolve();
        } else {
          reject(token.isCancellationRequested ? new vscode.CancellationError() : new Error(last));
        }
      });
    });
  }

  private async remove(folder: string): Promise<void> {
    await fs.rm(folder, { recursive: true, force: true }).catch(() => this.log.appendLine(`${folder} is in use.`));
  }
}

function pythonIn(environment: string): string {
  return path.join(environment, IS_WINDOWS ? "Scripts/python.exe" : "bin/python");
}

/** The program that a setting names. VS Code withholds an untrusted workspace's value (restrictedConfigurations). */
async function chosen(key: "path" | "python"): Promise<string | undefined> {
  const setting = vscode.workspace.getConfiguration("plainsense").get<unknown>(key);
  const name = typeof setting === "string" ? setting.trim().replace(/^~(?=[\\/])/, () => homedir()) : "";
  if (!name) {
    return undefined;
  }
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  const file = name === path.basename(name) ? (await onPath(name))[0] : path.resolve(folder ?? homedir(), name);
  if (!file || !(await isProgram(file))) {
    throw new Error(`The setting plainsense.${key} names ${name}, and there is no such program.`);
  }
  return file;
}

async function onPath(name: string): Promise<string[]> {
  const untrusted = vscode.workspace.isTrusted ? [] : (vscode.workspace.workspaceFolders ?? []);
  const isInside = (folder: string, outer: string) => {
    const relative = path.relative(outer, folder);
    return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
  };
  const files = (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder) && !untrusted.some(({ uri }) => isInside(folder, uri.fsPath)))
    .map((folder) => path.join(folder, IS_WINDOWS && !name.endsWith(".exe") ? `${name}.exe` : name));
  const verdicts = await Promise.all(files.map(isProgram));
  return files.filter((_, at) => verdicts[at]);
}

async function isProgram(file: string): Promise<boolean> {
  try {
    await fs.access(file, fs.constants.X_OK);
    return !(await fs.lstat(file)).isDirectory();
  } catch {
    return false;
  }
}
