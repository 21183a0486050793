//! Keeps a step's arithmetic standard, whatever mode the host has left the processor in.
//!
//! Audio libraries, graphics drivers and code built with `-ffast-math` set flush-to-zero or another rounding for a whole
//! thread, and either changes results. WebAssembly has no such modes.

/// Runs `work` with IEEE 754's default arithmetic, and then gives the thread its own mode back.
#[inline]
pub(crate) fn standard<T>(work: impl FnOnce() -> T) -> T {
    /// The compiler does not know that arithmetic depends on the mode, but cannot move any out of a call.
    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    let mode = register::read();
    let _restore = (mode & register::UNUSUAL != 0).then(|| {
        register::write(mode & !register::UNUSUAL);
        Restore(mode)
    });
    apart(work)
}

struct Restore(register::Mode);

impl Drop for Restore {
    fn drop(&mut self) {
        register::write(self.0);
    }
}

#[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse"))]
#[allow(unsafe_code)]
mod register {
    use std::arch::asm;

    pub type Mode = u32;

    /// In MXCSR: flush-to-zero, the two bits of rounding, and denormals-are-zero.
    pub const UNUSUAL: Mode = 1 << 15 | 3 << 13 | 1 << 6;

    pub fn read() -> Mode {
        let mut mode = 0;
        // SAFETY: it writes the four bytes of `mode`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack, preserves_flags)) };
        mode
    }

    pub fn write(mode: Mode) {
        // SAFETY: the mode is the one that Rust assumes, or the one in which the host called.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod register {
    use std::arch::asm;

    pub type Mode = u64;

    /// In FPCR: flush-to-zero, the two bits of rounding, alternate handling, and flushing of inputs.
    pub const UNUSUAL: Mode = 1 << 24 | 3 << 22 | 1 << 1 | 1;

    pub fn read() -> Mode {
        let mode;
        // SAFETY: it only reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack, preserves_flags)) };
        mode
    }

    pub fn write(mode: Mode) {
        // SAFETY: the mode is the one that Rust assumes, or the one in which the host called.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack, preserves_flags)) };
    }
}

#[cfg(not(any(target_feature = "sse", target_arch = "aarch64")))]
mod register {
    pub type Mode = u32;

    pub const UNUSUAL: Mode = Mode::MAX;

    pub fn read() -> Mode {
        0
    }

    pub fn write(_: Mode) {}
}

#[cfg(test)]
pub(crate) fn unusual(work: impl FnOnce()) {
    let mode = register::read();
    let _restore = Restore(mode);
    register::write(mode | register::UNUSUAL);
    work();
    assert_eq!(register::read() & register::UNUSUAL, register::UNUSUAL, "the host's mode was not given back");
}
