// Puts directions into a language.
import { createRequire } from 'node:module';
import { LRUCache } from 'lru-cache';
import type { Label } from '../map/facts.js';
import { remember } from '../remember.js';

interface Compiler {
  compile(language: string, step: object, options: object): string;
}

/** Those of osrm-text-instructions. A test holds this to the package, which takes too long to load for a list. */
export const LANGUAGES =
  'ar ca da de en eo es es-ES fi fr he hu id it ja ko my nl no pl pt-BR pt-PT ro ru sl sv tr uk vi yo zh-Hans'.split(
    ' ',
  );
const NEAREST: Partial<Record<string, string>> = { pt: 'pt-BR', zh: 'zh-Hans', nb: 'no', nn: 'no' };
const MOST_REMEMBERED = 200;

let compiler: Compiler | undefined;

function localeOf(tag: string): Intl.Locale | undefined {
  try {
    // POSIX spells a locale as nl_NL.UTF-8.
    return new Intl.Locale(tag.replace(/[.@].*/, '').replaceAll('_', '-'));
  } catch {
    return undefined;
  }
}

function codeFor({ language, region }: Intl.Locale): string | undefined {
  return [`${language}-${region ?? ''}`, NEAREST[language], language].find((code) => code && LANGUAGES.includes(code));
}

export class Language {
  private readonly formats = new Map<string, Intl.NumberFormat>();

  constructor(
    /** One of LANGUAGES. */
    readonly code: string,
    /** For numbers. Undefined if no language was asked for, or none that is known. */
    readonly locale?: Intl.Locale,
  ) {}

  nameOf({ name, names }: Label): string {
    const { locale, code } = this;
    if (!locale || !names) return name ?? '';
    const tags = [locale.baseName, `${locale.language}-${locale.script ?? ''}`, code, locale.language];
    const tag = tags.find((one) => Object.hasOwn(names, one));
    return tag === undefined ? (name ?? '') : names[tag];
  }

  /** Such as "1,5 km". */
  amount(value: number, unit: string, decimals = 0): string {
    return remember(this.formats, `${unit} ${decimals}`, () => {
      const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
      return new Intl.NumberFormat(this.locale ?? this.code, { style: 'unit', unit, ...digits });
    }).format(value);
  }

  /** Takes a step as OSRM's protocol has it. */
  instruction(step: object, options: { legIndex: number; legCount: number; classes: string[] }): string {
    compiler ??= (createRequire(import.meta.url)('osrm-text-instructions') as (version: string) => Compiler)('v5');
    return compiler.compile(this.code, step, options);
  }
}

const ENGLISH = new Language('en');
const known = new LRUCache<string, Language>({ max: MOST_REMEMBERED });

/** Takes one language tag, or a list as in Accept-Language. With none that is known, it is English with the map's own names. */
export function languageFor(wanted: string | undefined): Language {
  if (wanted === undefined) return ENGLISH;
  return remember(known, wanted, () => {
    const choices = wanted.split(',').map((item) => {
      const [tag, weight = '1'] = item.trim().split(/\s*;\s*q=/i);
      return { locale: localeOf(tag), weight: Number(weight) };
    });
    for (const { locale } of choices.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight)) {
      const code = locale && codeFor(locale);
      if (code) return new Language(code, locale);
    }
    return ENGLISH;
  });
}
