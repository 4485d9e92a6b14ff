// azd reads and writes .env with godotenv 1.5.1, which checks nothing that it writes and cannot read all of it back.

/** godotenv looks at a key one byte at a time, and takes each byte for the Latin-1 character of that number. */
const keyBytes = /^[\w.\t\v\f\r \x85\xa0\xaa\xb2\xb3\xb5\xb9\xba\xbc-\xbe\xc0-\xd6\xd8-\xf6\xf8-\xff]*$/;
const trimmedFromKey = /^[\s\x85]|[\s\x85]$|^export[\t\v\f\r \x85\xa0]/;

/** Whether azd accepts every character of this text to the left of `=`. */
export function hasOnlyDotenvKeyCharacters(text: string): boolean {
  return /^[\w.]*$/.test(text) || keyBytes.test(Buffer.from(text).toString("latin1"));
}

/** Why azd could not read this key back from a .env file, as a clause; undefined if it could. */
export function azdDotenvKeyProblem(key: string): string | undefined {
  if (key === "") return "the key is empty";
  if (hasOnlyDotenvKeyCharacters(key) && !trimmedFromKey.test(key)) return undefined;
  return 'azd cannot read a key with characters other than ASCII letters, digits, "_" and "."';
}

/**
 * Why azd, saving this pair itself, would end with a .env file that it cannot read or with another value.
 * The answer is a clause with no full stop, and never quotes the value. Undefined if the pair is safe.
 */
export function azdDotenvProblem(key: string, value: string): string | undefined {
  const keyProblem = azdDotenvKeyProblem(key);
  if (keyProblem) return keyProblem;
  if (value.endsWith("\\")) return "azd cannot read its .env file after saving a value that ends in a backslash";
  if (value.endsWith('"')) return "azd saves a value that ends in a double quote so that it reads back differently";
  if (/\p{Surrogate}/u.test(value)) return "azd cannot store half of a UTF-16 surrogate pair";
  return undefined;
}
