/** What make, Arduino and PlatformIO need to build a library. */
import packageJson from '../../package.json' with { type: 'json' };
import type { Device } from '../device/devices.ts';
import { BAUD } from './examples.ts';
import type { Library } from './library.ts';

const AUTHOR = 'The AVR Hash Lab contributors';

/** Arduino's linter refuses a library without an address. The lab has none, so its licence stands in. */
const HOME_PAGE = `https://spdx.org/licenses/${packageJson.license}.html`;

export const BOOT_CHECK = 'extras/boot-check.c';

function bootTarget(name: string): string {
  return `
# Where the largest boot section starts. README.md has the fuses.
BOOT_START_atmega328p  = 0x7000
BOOT_START_atmega1284p = 0x1e000
BOOT_START_atmega128   = 0x1e000
BOOT_START_atmega2560  = 0x3e000
BOOT_START = $(BOOT_START_$(MCU))

boot: lib${name}.a
\t$(if $(BOOT_START),,$(error Set BOOT_START to the byte address of the boot section))
\t$(CC) $(FLAGS) -DBOOT_START=$(BOOT_START)UL -Wl,--section-start=.text=$(BOOT_START) \\
\t  ${BOOT_CHECK} $< extras/fits.ld -o boot.elf
\t$(OBJCOPY) -O ihex -j .text -j .data boot.elf boot.hex
\t$(SIZE) boot.elf
`;
}

export function makefile({ name, sources, extras }: Library, device: Device): string {
  const hasBoot = BOOT_CHECK in extras;
  const units = Object.keys(sources).filter((file) => !file.endsWith('.h'));
  return `# make [MCU=atmega328p]   example.elf and example.hex
# make run                runs the example on simavr
# make lib                lib${name}.a
${hasBoot ? '# make boot               boot.elf and boot.hex, the boot loader check\n' : ''}# make clean

MCU   = ${device.id}
F_CPU = 16000000
BAUD  = ${BAUD}

CC      = avr-gcc
AR      = avr-gcc-ar
OBJCOPY = avr-objcopy
SIZE    = avr-size
SIMAVR  = simavr

# The README's figures are for -O2. Add flags of your own with EXTRA_FLAGS.
FLAGS = -mmcu=$(MCU) -O2 -std=gnu11 -Wall -Wextra -Isrc $(EXTRA_FLAGS)

OBJECTS = ${units.map((file) => `build/${file}.o`).join(' ')}

# The example is small and lies low in flash, so its own copy of the library reads
# tables the short way, in the README's cycles. fits.ld checks that it may.
WITHIN_64_KB = $(if $(findstring -Wl,$(EXTRA_FLAGS)),,1)
EXAMPLE_OBJECTS = $(OBJECTS:build/%=build/example/%)

all: example.hex

example.hex: example.elf
\t$(OBJCOPY) -O ihex -j .text -j .data $< $@
\t$(SIZE) $<

# From an archive, the linker takes only the functions that are called.
example.elf: build/example.o build/example.a extras/fits.ld
\t$(CC) $(FLAGS) -Wl,--defsym=within_64_kb=0$(WITHIN_64_KB) $^ -o $@

build/example.a: $(EXAMPLE_OBJECTS)
\t$(AR) rcs $@ $^

build/example/%.o: src/% clean
\t@mkdir -p build/example
\t$(CC) $(FLAGS) $(if $(WITHIN_64_KB),-DWITHIN_64_KB) -c $< -o $@

build/example.o: extras/example.c clean
\t@mkdir -p build
\t$(CC) $(FLAGS) -DF_CPU=$(F_CPU)UL -DBAUD=$(BAUD) -c $< -o $@

build/%.o: src/% clean
\t@mkdir -p build
\t$(CC) $(FLAGS) -c $< -o $@

lib: lib${name}.a

lib${name}.a: $(OBJECTS)
\t$(AR) rcs $@ $^
${hasBoot ? bootTarget(name) : ''}
run: example.elf
\t$(SIMAVR) -m $(MCU) -f $(F_CPU) $<

# Every build starts here, so nothing made for another chip or clock is left.
clean:
\t@rm -f build/example.o build/example.a $(EXAMPLE_OBJECTS) $(OBJECTS) example.elf example.hex lib${name}.a${hasBoot ? ' boot.elf boot.hex' : ''}

.PHONY: all lib run clean${hasBoot ? ' boot' : ''}
`;
}

export function arduinoProperties({ name, title, summary }: Library): string {
  return `name=${name}
version=${packageJson.version}
author=${AUTHOR}
maintainer=${AUTHOR}
sentence=${title} for the 8-bit AVR.
paragraph=${summary}
category=Data Processing
url=${HOME_PAGE}
architectures=avr
includes=${name}.h
`;
}

/** What the Arduino editor colours: types, functions and constants, as the headers declare them. */
export function arduinoKeywords({ sources }: Library): string {
  const headers = Object.entries(sources).filter(
    ([file]) => !file.endsWith('_macros.h') && file.endsWith('.h'),
  );
  const code = headers.map(([, text]) => text.replace(/\/\*[^]*?\*\//g, '')).join('\n');
  const kinds = {
    KEYWORD1: /^(?:\} (?=\w+;)|class )(\w+)/gm,
    KEYWORD2: /^ *(?:void|bool|drbg_status) (\w+)\(/gm,
    LITERAL1: /^(?:#define (?=\w+ )| {2}(?=DRBG_))(\w+)/gm,
  };
  const lines = Object.entries(kinds).flatMap(([kind, pattern]) =>
    Array.from(code.matchAll(pattern), ([, word]) => `${word}\t${kind}\n`),
  );
  return [...new Set(lines)].join('');
}

export function platformioManifest({ name, title, summary }: Library): string {
  const manifest = {
    name,
    version: packageJson.version,
    description: `${title} for the 8-bit AVR. ${summary}`,
    keywords: ['avr', 'hash', 'cryptography'],
    authors: [{ name: AUTHOR }],
    license: packageJson.license,
    frameworks: '*',
    platforms: ['atmelavr'],
    headers: [`${name}.h`],
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
