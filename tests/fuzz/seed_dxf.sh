#!/usr/bin/env bash
# Prints a small DXF plan that has each kind of entity that is read, for the fuzzer to start from.
# shellcheck disable=SC2016 # The header's variables begin with a dollar sign.
printf '%s\n' 0 SECTION 2 HEADER 9 '$ACADVER' 1 AC1015 9 '$DWGCODEPAGE' 3 ANSI_1252 9 '$INSUNITS' 70 6 0 ENDSEC \
  0 SECTION 2 BLOCKS 0 BLOCK 2 B 10 0 20 0 0 ARC 10 0 20 0 40 0.8 50 0 51 90 0 ENDBLK 0 ENDSEC \
  0 SECTION 2 ENTITIES \
  0 LWPOLYLINE 8 wall 70 1 10 0 20 0 10 6 20 0 42 0.2 10 6 20 4 10 0 20 4 \
  0 POLYLINE 8 wall 70 1 0 VERTEX 10 0.3 20 0.3 0 VERTEX 10 5.7 20 0.3 42 0.2 0 VERTEX 10 5.7 20 3.7 \
  0 VERTEX 10 0.3 20 3.7 0 SEQEND \
  0 LINE 8 wall 10 3 20 0.3 11 3 21 2 0 LINE 8 wall 10 3.1 20 0.3 11 3.1 21 2 \
  0 LINE 8 wall 10 3 20 2.8 11 3 21 3.7 0 LINE 8 wall 10 3.1 20 2.8 11 3.1 21 3.7 \
  0 INSERT 8 door 2 B 10 3.1 20 2 41 1 42 1 50 0 70 1 71 1 230 1 \
  0 LINE 8 window 10 1 20 0.1 11 2 21 0.1 0 CIRCLE 8 column 10 1 20 1 40 0.1 \
  0 TEXT 8 room 10 1 20 2 40 0.2 1 'K\U+00FCche' 0 MTEXT 8 room 10 4 20 2 40 0.2 1 '{\fArial;Hall}\P9' \
  0 ENDSEC 0 EOF
