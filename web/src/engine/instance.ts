// One running copy of the WebAssembly, behind the ABI of web/engine/src/abi.rs.

import type { Calls, Progress } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  room(length: number): number;
  call(): void;
  decode(): void;
}

export class Instance {
  private readonly exports: Exports;
  private reply = "";
  private panic = "";

  constructor(module: WebAssembly.Module, heard: (progress: Progress) => void = () => undefined) {
    const page = {
      reply: (start: number, length: number) => (this.reply = this.text(start, length)),
      panicked: (start: number, length: number) => (this.panic = this.text(start, length)),
      progress: (states: number, runs: number) => heard({ states: states >>> 0, runs: runs >>> 0 }),
    };
    this.exports = new WebAssembly.Instance(module, { page }).exports as unknown as Exports;
  }

  /** Its memory, which never shrinks. */
  get bytes(): number {
    return this.exports.memory.buffer.byteLength;
  }

  /** Throws if the engine crashes, after which this instance must not be used. */
  call<Name extends keyof Calls>(name: Name, argument: Calls[Name][0]): Calls[Name][1] {
    const isFile = argument instanceof Uint8Array;
    const message = isFile ? argument : new TextEncoder().encode(JSON.stringify({ [name]: argument }, wellFormed));
    try {
      const start = this.exports.room(message.length);
      this.memory(start, message.length).set(message);
      this.exports[isFile ? "decode" : "call"]();
    } catch (cause) {
      throw new Error(this.explain(cause), { cause });
    }
    return JSON.parse(this.reply) as Calls[Name][1];
  }

  private explain(cause: unknown): string {
    // A failed allocation traps without a panic.
    if (this.panic.includes("capacity overflow") || (!this.panic && cause instanceof WebAssembly.RuntimeError)) {
      return "this ran out of memory: the browser gives a page less than the command line has";
    }
    if (this.panic) return `this is a bug in prob, which ${this.panic}`;
    return `this is past what the browser allows a page (${String(cause)})`;
  }

  /** Addresses past 2 GB arrive as negative numbers. */
  private memory(start: number, length: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, start >>> 0, length >>> 0);
  }

  private text(start: number, length: number): string {
    return new TextDecoder().decode(this.memory(start, length));
  }
}

/** Rust's strings cannot hold half of a surrogate pair. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
