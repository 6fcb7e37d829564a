// The types by which api.mjs compares two releases' declarations.

type Leaf = number | boolean | null | undefined | Float64Array;
type KeysOf<Union> = Union extends unknown ? keyof Union : never;
type FieldOf<Union, Key> = Union extends unknown ? (Key extends keyof Union ? Union[Key] : never) : never;

/** `New` without the fields, the string choices and the tagged variants that `Old` lacks. */
export type WithoutAdditions<New, Old> = New extends Leaf
  ? New
  : New extends string
    ? string extends New
      ? New
      : Extract<New, Old>
    : New extends readonly unknown[]
      ? { [Index in keyof New]: WithoutAdditions<New[Index], FieldOf<Old, number>> }
      : IsNewVariant<New, Old> extends true
        ? never
        : { [Key in keyof New as Extract<Key, KeysOf<Old>>]: WithoutAdditions<New[Key], FieldOf<Old, Key>> };

type IsNewVariant<New, Old> = New extends { type: infer Tag }
  ? [Tag & FieldOf<Old, "type">] extends [never]
    ? true
    : false
  : false;

export type DeepRequired<T> = T extends Leaf | string ? T : { [Key in keyof T]-?: DeepRequired<T[Key]> };

/** Turns methods into functions, because TypeScript lets a method's parameter narrow unnoticed. */
export type Strict<T> = {
  [Key in keyof T as Exclude<Key, "prototype">]: T[Key] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Result
    : T[Key];
};

/** What a public constructor takes. */
export type Arguments<Class> = Class extends new (...args: infer Args) => unknown ? Args : never;
