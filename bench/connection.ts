import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { LOOPBACK } from './programs.js';

const HEAD_END = '\r\n\r\n';
/** osrm-routed closes a connection after 512 requests. */
export const MOST_REQUESTS_PER_CONNECTION = 500;

const KEPT_BYTES = 1 << 20;
const READ_BUFFER = Buffer.alloc(1 << 18);
/** New ones would set off this process's garbage collector, whose pause would count as the server's time. */
const spareBuffers: Buffer[] = [];

/** A bare keep-alive client. Node's own takes longer over a request than either server does. */
export class Connection {
  private readonly socket: Socket;
  private readonly received = spareBuffers.pop() ?? Buffer.alloc(KEPT_BYTES);
  private length = 0;
  private bodyStart = 0;
  private bodyEnd = Infinity;
  private pending?: { resolve: () => void; reject: (error: Error) => void };

  private constructor(port: number) {
    const onread = { buffer: READ_BUFFER, callback: this.onBytes.bind(this) };
    this.socket = connect({ port, host: LOOPBACK, noDelay: true, onread });
    this.socket.on('close', () => this.pending?.reject(new Error('The server closed the connection')));
  }

  static async open(port: number): Promise<Connection> {
    const connection = new Connection(port);
    await once(connection.socket, 'connect');
    return connection;
  }

  /** The last reply's. */
  get body(): string {
    return this.received.toString('utf8', this.bodyStart, this.bodyEnd);
  }

  get(path: string): Promise<void> {
    return this.exchange(`GET ${path} HTTP/1.1\r\nHost: ${LOOPBACK}\r\nConnection: keep-alive${HEAD_END}`);
  }

  /** Fails unless the request is accepted. */
  async write(method: string, path: string, body: Buffer = Buffer.alloc(0), type = 'application/json'): Promise<void> {
    const headers = `Host: ${LOOPBACK}\r\nContent-Type: ${type}\r\nContent-Length: ${body.length}`;
    await this.exchange(Buffer.concat([Buffer.from(`${method} ${path} HTTP/1.1\r\n${headers}${HEAD_END}`), body]));
    this.checkStatus(`${method} ${path}`);
  }

  async getOk(path: string): Promise<void> {
    await this.get(path);
    this.checkStatus(`GET ${path.slice(0, 40)}`);
  }

  private checkStatus(request: string): void {
    if (!this.received.toString('latin1', 0, 10).endsWith(' 2')) throw new Error(`${request} failed: ${this.body}`);
  }

  private exchange(request: string | Buffer): Promise<void> {
    this.length = 0;
    this.bodyEnd = Infinity;
    return new Promise((resolve, reject) => {
      this.pending = { resolve, reject };
      this.socket.write(request);
    });
  }

  close(): void {
    this.socket.destroy();
    spareBuffers.push(this.received);
  }

  private onBytes(count: number, bytes: Uint8Array): boolean {
    // The rest of a huge reply is counted and not kept.
    if (this.length + count <= this.received.length) this.received.set(bytes.subarray(0, count), this.length);
    this.length += count;
    if (this.bodyEnd === Infinity) {
      const head = this.received.toString('latin1', 0, Math.min(this.length, 1024));
      if (!head.includes(HEAD_END)) return true;
      this.bodyStart = head.indexOf(HEAD_END) + HEAD_END.length;
      this.bodyEnd = this.bodyStart + Number(/content-length: (\d+)/i.exec(head.slice(0, this.bodyStart))?.[1] ?? 0);
    }
    if (this.length >= this.bodyEnd) this.pending?.resolve();
    return true;
  }
}
