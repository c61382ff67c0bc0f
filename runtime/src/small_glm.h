#pragma once

// The first header of the files that are compiled for size. GLM's vector functions must be inlined
// to be of any use, but inlining a product of matrices costs a kilobyte each time.
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#undef GLM_FUNC_QUALIFIER
#define GLM_FUNC_QUALIFIER inline
