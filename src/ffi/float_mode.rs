//! The floating-point mode. Game engines often flush denormals to zero, round another way or trap on NaN, and any of
//! these would change our bits.

/// Runs `body` in the IEEE default mode, then gives the caller back its own mode and exception flags.
pub fn with_default<T>(body: impl FnOnce() -> T) -> T {
    /// The compiler knows nothing of the mode, and could move inlined arithmetic to the wrong side of the switch.
    #[inline(never)]
    fn apart<T>(body: impl FnOnce() -> T) -> T {
        std::hint::black_box(std::hint::black_box(body)())
    }

    let theirs = registers::read();
    registers::write(registers::DEFAULT);
    let result = apart(body);
    registers::write(theirs);
    result
}

#[cfg(target_arch = "x86_64")]
mod registers {
    use std::arch::asm;

    /// MXCSR with every exception masked, rounding to nearest, and denormals kept.
    pub const DEFAULT: u32 = 0x1F80;
    /// Flush to zero, denormals are zero, and rounding up.
    #[cfg(test)]
    pub const UNUSUAL: u32 = DEFAULT | 0x8000 | 0x0040 | 0x4000;

    pub fn read() -> u32 {
        let mut mode = 0;
        // SAFETY: it stores four bytes into a local of that size.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack, preserves_flags)) };
        mode
    }

    pub fn write(mode: u32) {
        // SAFETY: the value is the default that Rust assumes, or the caller's own as control goes back to it.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod registers {
    use std::arch::asm;

    /// FPCR with no traps, rounding to nearest and denormals kept; FPSR with no flags.
    pub const DEFAULT: [u64; 2] = [0, 0];
    /// Flush to zero, and rounding up.
    #[cfg(test)]
    pub const UNUSUAL: [u64; 2] = [1 << 24 | 1 << 22, 0];

    pub fn read() -> [u64; 2] {
        let (control, status);
        // SAFETY: it only reads two registers that user code may read.
        unsafe { asm!("mrs {}, fpcr", "mrs {}, fpsr", out(reg) control, out(reg) status, options(nostack)) };
        [control, status]
    }

    pub fn write([control, status]: [u64; 2]) {
        // Writing FPCR stalls the pipeline of many cores, even when the value is the same.
        if read()[0] != control {
            // SAFETY: the value is the default that Rust assumes, or the caller's own as control goes back to it.
            unsafe { asm!("msr fpcr, {}", in(reg) control, options(nostack)) };
        }
        // SAFETY: FPSR holds only exception flags, which Rust never reads.
        unsafe { asm!("msr fpsr, {}", in(reg) status, options(nostack)) };
    }
}

/// Elsewhere the host must call in the default mode.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod registers {
    #[derive(Clone, Copy)]
    pub struct Mode;

    pub const DEFAULT: Mode = Mode;

    pub fn read() -> Mode {
        Mode
    }

    pub fn write(_: Mode) {}
}

#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests {
    use std::hint::black_box;

    use super::{registers, with_default};

    /// A denormal, and a sum that shows the rounding mode.
    #[inline(never)]
    fn telling_bits() -> [u64; 2] {
        [black_box(f64::MIN_POSITIVE) / black_box(4.0), black_box(1.0) + black_box(1e-30)].map(f64::to_bits)
    }

    #[test]
    fn the_body_runs_in_the_default_mode_and_the_caller_gets_its_own_back() {
        let usual = telling_bits();
        registers::write(registers::UNUSUAL);
        let inside = with_default(telling_bits);
        let after = registers::read();
        let outside = telling_bits();
        registers::write(registers::DEFAULT);

        assert_eq!(inside, usual);
        assert_eq!(after, registers::UNUSUAL);
        assert!(outside[0] != usual[0] && outside[1] != usual[1]);
    }
}
