#include "algo/dynamics/lanes.h"

// Highway compiles this file once for each SIMD target and picks among them at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algo/dynamics/lanes.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ember::dynamics::HWY_NAMESPACE {

std::size_t floatsAtOnce() {
    return hwy::HWY_NAMESPACE::Lanes(hwy::HWY_NAMESPACE::ScalableTag<float>());
}

} // namespace ember::dynamics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE && defined(__x86_64__) && !defined(HWY_COMPILE_ONLY_STATIC)
namespace ember::dynamics {

HWY_EXPORT(floatsAtOnce);

bool detectWideSimd() {
    return HWY_DYNAMIC_DISPATCH(floatsAtOnce)() >= 8;
}

bool hasWideSimd = detectWideSimd();

} // namespace ember::dynamics
#endif
