/*
 * Drives one of libsimavr's chips: `driver NAME SRAM_START`. Standard input holds the whole flash,
 * then commands: a letter and two 32-bit numbers each, in the host's byte order.
 *
 *   w ADDRESS LENGTH   writes the bytes that follow to data memory
 *   s PC CYCLES        runs instructions from PC while fewer than CYCLES have passed
 *   u PC 0             runs until PC
 *   c PC 0             calls the function at PC, and runs until it returns
 *   r ADDRESS LENGTH   prints four doubles (pc, cycles and seconds since the last r, and a
 *                      checksum of SRAM), then those bytes of data memory
 */
#include <simavr/sim_avr.h>
#include <simavr/sim_core.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CYCLE_LIMIT = 100000000 };

static avr_t *avr;
static int sram_start;
static double seconds;

static void fail(const char *cause) {
  fprintf(stderr, "simavr driver: %s (pc 0x%x)\n", cause, avr->pc);
  exit(1);
}

static void read_bytes(void *into, size_t length) {
  if (fread(into, 1, length, stdin) != length) fail("the input ends early");
}

static void run_until(uint32_t pc) {
  struct timespec start, end;
  avr_cycle_count_t last_cycle = avr->cycle + CYCLE_LIMIT;
  clock_gettime(CLOCK_MONOTONIC, &start);
  while (avr->pc != pc) {
    if (avr_run(avr) != cpu_Running || avr->cycle > last_cycle) fail("the chip did not arrive");
  }
  clock_gettime(CLOCK_MONOTONIC, &end);
  seconds += (end.tv_sec - start.tv_sec) + (end.tv_nsec - start.tv_nsec) / 1e9;
}

/* simavr's pc, RAMPZ and EIND keep bits that the chip lacks, so those are dropped here. */
static void step_for(uint32_t cycles) {
  for (avr_cycle_count_t last_cycle = avr->cycle + cycles; avr->cycle < last_cycle;) {
    avr->run_cycle_count = 0;
    avr->pc = avr_run_one(avr) & avr->flashend;
    if (avr->state != cpu_Running) fail("the chip stopped");
    if (avr->flashend >> 16) avr->data[avr->rampz] &= avr->flashend >> 16;
    if (avr->flashend >> 17) avr->data[avr->eind] &= avr->flashend >> 17;
  }
}

static void call(uint32_t entry) {
  uint32_t idle = avr->pc;
  _avr_push_addr(avr, idle);
  avr->pc = entry;
  /* A chip with 8 KB of flash or less has only RCALL, which is a cycle quicker. */
  avr->cycle += (avr->flashend < 0x2000 ? 1 : 2) + avr->address_size;
  run_until(idle);
}

static void report(uint32_t address, uint32_t length) {
  uint32_t checksum = 0, word;
  for (int at = sram_start; at < avr->ramend; at += sizeof word) {
    memcpy(&word, avr->data + at, sizeof word);
    checksum = checksum * 31 + word;
  }
  double numbers[] = {avr->pc, avr->cycle, seconds, checksum};
  fwrite(numbers, sizeof numbers, 1, stdout);
  fwrite(avr->data + address, 1, length, stdout);
  avr->cycle = 0;
  seconds = 0;
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  avr = avr_make_mcu_by_name(argv[1]);
  sram_start = atoi(argv[2]);
  if (!avr || avr_init(avr) != 0) return 1;
  /* Without peripherals, I/O registers are plain bytes, as they are on our chip. */
  memset(avr->io, 0, sizeof avr->io);
  avr->io_port = NULL;
  memset(avr->data, 0, avr->ramend + 1);
  read_bytes(avr->flash, avr->flashend + 1);

  for (int letter; (letter = getchar()) != EOF;) {
    uint32_t args[2];
    read_bytes(args, sizeof args);
    if (letter == 'w') {
      read_bytes(avr->data + args[0], args[1]);
      for (int bit = 0; bit < 8; bit++) avr->sreg[bit] = avr->data[R_SREG] >> bit & 1;
    } else if (letter == 's') {
      avr->pc = args[0];
      step_for(args[1]);
    } else if (letter == 'u') run_until(args[0]);
    else if (letter == 'c') call(args[0]);
    else if (letter == 'r') report(args[0], args[1]);
    else fail("unknown command");
    /* simavr keeps the flags apart from data memory. */
    if (letter != 'r') READ_SREG_INTO(avr, avr->data[R_SREG]);
  }
  return 0;
}
