//! Running plain code with the CPU's best instructions.
//!
//! Hot code is written once, in a shape that the compiler can vectorise. [`tuned!`] compiles
//! an expression twice, once with AVX2 and the bit instructions, and picks at run time. Whatever
//! the expression calls must be `#[inline(always)]`, or it stays correct and turns slow.

/// Evaluates an expression with the instructions of the vector path in use. Each use declares its
/// own two functions, so that a profile shows them under the function that it stands in.
#[macro_export]
macro_rules! tuned {
    ($work:expr) => {{
        #[inline(never)]
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt"))]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        #[inline(never)]
        fn plainly<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        let work = $crate::runtime::once(
            #[inline(always)]
            || $work,
        );
        #[allow(unsafe_code, unused_unsafe)]
        if $crate::runtime::has_avx2() {
            // SAFETY: the current path is always supported, and it implies these five features.
            unsafe { with_avx2(work) }
        } else {
            plainly(work)
        }
    }};
}

/// Tells the compiler that a closure is called once.
#[inline(always)]
pub fn once<R, Work: FnOnce() -> R>(work: Work) -> Work {
    work
}

/// Whether the path in use has AVX2 and the bit instructions.
#[inline(always)]
pub fn has_avx2() -> bool {
    use super::Simd;
    cfg!(target_arch = "x86_64") && matches!(Simd::current(), Simd::Avx2 | Simd::Avx512)
}
