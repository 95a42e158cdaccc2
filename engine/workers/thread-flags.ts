/**
 * In place of the program's own flags, such as --input-type, which may not suit a thread. Piscina first tries to `require`
 * the worker's module, and Node.js can abort the whole process if the thread is stopped in the middle of that.
 */
export const THREAD_FLAGS = process.features.require_module ? ['--no-experimental-require-module'] : [];
