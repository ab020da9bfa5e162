# `make` rebuilds firmware.hex. It needs Debian's gcc-avr and avr-libc: another compiler gives other bytes.
HEX ?= firmware.hex
LINK = ../MouseLink/src
SOURCES = $(sort $(wildcard *.c)) $(sort $(wildcard $(LINK)/*.c))
CFLAGS = -mmcu=atmega328p -DF_CPU=16000000UL -std=gnu99 -Os -flto -fshort-enums -Wall -Wextra -Werror -I$(LINK)

$(HEX): $(SOURCES) $(wildcard *.h $(LINK)/*.h) Makefile
	avr-gcc $(CFLAGS) $(SOURCES) -lm -o "$@.elf"
	avr-objcopy -O ihex "$@.elf" "$@.crlf"
	tr -d '\r' < "$@.crlf" > "$@"
	avr-size "$@.elf"
	rm "$@.elf" "$@.crlf"
