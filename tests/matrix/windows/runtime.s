# What code compiled for Microsoft's C runtime needs, and MinGW's does not have under these names.
  .text
  .globl __chkstk
__chkstk:
  jmp ___chkstk_ms

  .data
  .globl _fltused
_fltused:
  .long 0
# The vtable of type_info. An exception's type points to it, but types are compared by name.
  .globl "??_7type_info@@6B@"
"??_7type_info@@6B@":
  .quad 0
