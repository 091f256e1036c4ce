import { createRequire } from "node:module";
import type { Ajv, ErrorObject, ValidateFunction } from "ajv";
import { InputError } from "./errors.js";
import { isJsonObject } from "./json.js";
import { readPackageFile } from "./package-files.js";
import { explainSchemaErrors } from "./schema-errors.js";
import { UserPattern } from "./user-pattern.js";

export type KeyPath = (string | number)[];

let ajv: Ajv | undefined;

/**
 * Returns the value if it fits `schemas/<schema>.schema.json`, and otherwise throws an InputError about its first fault.
 * A `place` that is a function names the whole place, key path included; to a text, the key path is added.
 */
export function checkSchema<T>(schema: string, value: unknown, place: string | ((path: KeyPath) => string)): T {
  const validate = validatorOf(`${schema}.schema.json`);
  if (validate(value)) return value as T;
  const { path, problem, fix } = explainSchemaErrors(validate.errors as ErrorObject[], value);
  throw new InputError(problem, { place: typeof place === "string" ? placeAt(place, path) : place(path), fix });
}

/** `study.yaml:4` and `["judges", 0, "model"]` give `study.yaml:4: judges[0].model`. */
export function placeAt(place: string, path: KeyPath): string {
  return path.length === 0 ? place : `${place}: ${keyPathText(path)}`;
}

export function keyPathText(path: KeyPath): string {
  return path.map((key, depth) => (typeof key === "number" ? `[${key}]` : depth === 0 ? key : `.${key}`)).join("");
}

/**
 * Ajv takes a tenth of a second to load, which `--help` should not pay. A user's pattern runs under a time limit, which
 * is slow, so our own schemas go without.
 */
export function createAjv({ isOurs = false }: { isOurs?: boolean } = {}): Ajv {
  const library: typeof import("ajv") = createRequire(import.meta.url)("ajv");
  const regExp = (source: string, flags: string): UserPattern => new UserPattern(source, flags, "a tool's schema");
  return new library.Ajv({
    allErrors: true,
    verbose: true,
    strict: false,
    strictNumbers: true,
    ownProperties: true,
    validateFormats: false,
    validateSchema: false,
    logger: false,
    // Optimizing the generated code takes longer than it saves.
    code: { optimize: false, ...(!isOurs && { regExp: Object.assign(regExp, { code: "UserPattern" }) }) },
  });
}

function validatorOf(file: string): ValidateFunction {
  ajv ??= createAjv({ isOurs: true });
  addSchemaFile(ajv, file);
  return ajv.getSchema(file) as ValidateFunction;
}

function addSchemaFile(registry: Ajv, file: string): void {
  if (Object.hasOwn(registry.schemas, file)) return;
  const { $id: _, ...schema } = JSON.parse(readPackageFile(`schemas/${file}`));
  registry.addSchema(schema, file);
  for (const other of referencedFiles(schema)) addSchemaFile(registry, other);
}

function referencedFiles(schema: unknown): string[] {
  if (typeof schema !== "object" || schema === null) return [];
  const file = isJsonObject(schema) && typeof schema.$ref === "string" && /[\w.-]+\.schema\.json/.exec(schema.$ref);
  return [...(file ? [file[0]] : []), ...Object.values(schema).flatMap(referencedFiles)];
}
