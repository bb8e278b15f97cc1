/** What make, Arduino and PlatformIO need to build a library. */
import packageJson from '../../package.json' with { type: 'json' };
import type { Device } from '../device/devices.ts';
import { BAUD } from './examples.ts';
import type { Library } from './library.ts';

const AUTHOR = 'The AVR Hash Lab contributors';

export function makefile({ name, sources }: Library, device: Device): string {
  const units = Object.keys(sources).filter((file) => !file.endsWith('.h'));
  return `# make [MCU=atmega328p]   example.elf and example.hex
# make run                runs the example on simavr
# make lib                lib${name}.a
# make clean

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

all: example.hex

example.hex: example.elf
\t$(OBJCOPY) -O ihex -j .text -j .data $< $@
\t$(SIZE) $<

example.elf: build/example.o $(OBJECTS) extras/fits.ld
\t$(CC) $(FLAGS) $^ -o $@

build/example.o: extras/example.c clean
\t@mkdir -p build
\t$(CC) $(FLAGS) -DF_CPU=$(F_CPU)UL -DBAUD=$(BAUD) -c $< -o $@

build/%.o: src/% clean
\t@mkdir -p build
\t$(CC) $(FLAGS) -c $< -o $@

lib: $(OBJECTS)
\t$(AR) rcs lib${name}.a $^

run: example.elf
\t$(SIMAVR) -m $(MCU) -f $(F_CPU) $<

# Every build starts here, so nothing made for another chip or clock is left.
clean:
\t@rm -f build/example.o $(OBJECTS) example.elf example.hex lib${name}.a

.PHONY: all lib run clean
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
url=
architectures=avr
includes=${name}.h
`;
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
