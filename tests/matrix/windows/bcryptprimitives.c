// Rust's standard library takes its random numbers from this DLL, which wine 8 lacks.
#include <windows.h>

BOOLEAN WINAPI SystemFunction036(void *bytes, ULONG size);

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T size) { return SystemFunction036(bytes, (ULONG)size); }
