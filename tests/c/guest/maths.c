// Prints what the host's own maths gives. With -DGUESTS it also runs a room, and calls a second Rust library.
#include <errno.h>
#include <math.h>
#include <stdio.h>

#ifdef GUESTS
#include <twinstep.h>

int neighbour_catches_a_panic(void);

static int run_guests(void) {
  twinstep_kernel *room;
  if (twinstep_kernel_new(NULL, NULL, 0, &room) || twinstep_kernel_step(room, NULL, NULL)) return 0;
  twinstep_free(room);
  return neighbour_catches_a_panic();
}
#endif

int main(void) {
#ifdef GUESTS
  if (!run_guests()) return 1;
#endif
  for (int i = 1; i <= 200; i++) printf("%a\n", cbrt(i * 0.37));
  volatile double zero = 0, result;
  errno = 0;
  result = sqrt(zero - 1);
  printf("sqrt %s\n", isnan(result) && errno == EDOM ? "sets errno" : "does not");
  errno = 0;
  result = fmod(1, zero);
  printf("fmod %s\n", isnan(result) && errno == EDOM ? "sets errno" : "does not");
  return 0;
}
