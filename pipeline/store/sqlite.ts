import { explainFailure } from "./failures.js";

/** libsql aborts the process on a boolean or a lone Buffer, and cuts text at NUL: bind users' text as JSON. */
type Parameter = string | number | null;

/** One SQLite connection. A failure that the user can mend is thrown as an `InputError`. */
export interface Database {
  exec(sql: string): void;
  /** Gives the row that was last inserted. */
  run(sql: string, ...parameters: Parameter[]): number;
  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined;
  /** The column `json` of every row, parsed. */
  allJson<Value>(sql: string, ...parameters: Parameter[]): Value[];
  each<Row>(sql: string, visit: (row: Row) => void): void;
  transaction(work: () => void): void;
  /** Under libsql a connection that has prepared a statement lingers until it is collected, so release locks first. */
  close(): void;
}

/** What `node:sqlite` and libsql have in common. */
interface Connection {
  exec(sql: string): unknown;
  prepare(sql: string): Statement;
  close(): unknown;
}

interface Statement {
  run(...parameters: Parameter[]): { lastInsertRowid: number | bigint };
  get(...parameters: Parameter[]): unknown;
  all(...parameters: Parameter[]): unknown[];
  iterate(): Iterable<unknown>;
}

type Driver = new (file: string) => Connection;

/** Opens an absolute path or `:memory:`. Messages name `place`. */
export async function openDatabase(file: string, place: string): Promise<Database> {
  const Driver = builtInDriver() ?? ((await import("libsql")).default as Driver);
  const statements = new Map<string, Statement>();
  let isOpen = true;

  const explained = <Result>(work: () => Result): Result => {
    if (!isOpen) throw new Error(`The store ${place} was used after it was closed`);
    try {
      return work();
    } catch (error) {
      throw explainFailure(error, place);
    }
  };
  const connection = explained(() => new Driver(file));
  const exec = (sql: string): void => void explained(() => connection.exec(sql));

  // Each statement is prepared once: libsql's hold native memory that the garbage collector does not see.
  const withStatement = <Result>(sql: string, use: (statement: Statement) => Result): Result =>
    explained(() => {
      const statement = statements.get(sql) ?? connection.prepare(sql);
      statements.set(sql, statement);
      return use(statement);
    });

  return {
    exec,
    run: (sql, ...parameters) =>
      withStatement(sql, (statement) => Number(statement.run(...parameters).lastInsertRowid)),
    get: <Row>(sql: string, ...parameters: Parameter[]): Row | undefined =>
      withStatement(sql, (statement) => statement.get(...parameters) as Row | undefined),
    allJson: (sql, ...parameters) =>
      withStatement(sql, (statement) => statement.all(...parameters) as { json: string }[]).map(({ json }) =>
        JSON.parse(json),
      ),
    each: <Row>(sql: string, visit: (row: Row) => void): void =>
      withStatement(sql, (statement) => {
        for (const row of statement.iterate()) visit(row as Row);
      }),
    transaction: (work) => inTransaction(exec, work),
    close(): void {
      isOpen = false;
      statements.clear();
      connection.close();
    },
  };
}

function inTransaction(exec: Database["exec"], work: () => void): void {
  exec("BEGIN IMMEDIATE");
  try {
    work();
    exec("COMMIT");
  } catch (error) {
    try {
      exec("ROLLBACK");
    } catch {
      // On a full disk SQLite has rolled back already, and the first error is the one to tell.
    }
    throw error;
  }
}

/** Some versions of Node call the module experimental as it loads, which tells our users nothing. */
function builtInDriver(): Driver | undefined {
  const { emitWarning } = process;
  process.emitWarning = (): void => {};
  try {
    return (process.getBuiltinModule("node:sqlite") as { DatabaseSync: Driver } | undefined)?.DatabaseSync;
  } finally {
    process.emitWarning = emitWarning;
  }
}
