# Sets fast_sources and small_sources.
set(engine ${root}/src)
set(folders core model sim ai runtime render/data io/json algo/agents algo/collision algo/curves
    algo/dynamics algo/geometry algo/image algo/lighting algo/materials algo/noise algo/procedural
    algo/scripting algo/volumes kinds/basics kinds/effects kinds/flocks kinds/forces kinds/particles)
list(TRANSFORM folders REPLACE "(.+)" "${engine}/\\1/*.cpp")
file(GLOB small_sources CONFIGURE_DEPENDS ${folders} ${engine}/io/scene/*_json.cpp src/*.cpp)
foreach(source algo/audio/band_envelope algo/audio/sound algo/rigs/skeleton io/pack/pack_reader
        io/scene/migrations io/scene/scene_reader kinds/runtime_kinds)
    list(APPEND small_sources ${engine}/${source}.cpp)
endforeach()

# The runtime has its own platform. The others are left out only to save compiling them. A Windows
# linker needs every function that is named, even by one that it discards.
foreach(name core/buffer core/platform core/version wrapped_.* operator_new undo_history curve_edits
        rig_assets branch_tree l_system arithmetic spring_solver ripple_field geometry/extrusion
        volume_light raster firelight volume_detail value_noise palette pixel_art)
    list(FILTER small_sources EXCLUDE REGEX "/${name}\\.cpp$")
endforeach()

set(fast_sources)
foreach(name core/hash core/time portable_math radix_sort image/image life_curve noise force_field
        collision_quad obstacle ballistic_step lanes quadratic_drag integrator boid_rules neighbour_.*
        boid_steering appearance_batch appearance_evaluator emission_shape free_flight instance_writer
        particle_forces particle_initializer particle_solver plane_collision_solver pool
        swept_collision billboards memory_pool ballistic_solver emission_schedule emitter_state
        island_state member_influences sim/instance instance_inputs instance_prefetching player)
    set(matches ${small_sources})
    list(FILTER matches INCLUDE REGEX "/${name}\\.cpp$")
    list(APPEND fast_sources ${matches})
endforeach()
list(REMOVE_ITEM small_sources ${fast_sources})
