#pragma once

#include "algo/geometry/extrusion.h"
#include "sim/surface_settings.h"

namespace ember::titles {

/// A change to each letter or region, about its own centre. Each plays the same keys, a little
/// later than the one before.
struct PartAnimation {
    enum class Order { Forward, Backward, FromCentre, Random };

    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    double scale = 1;
    double opacity = 1;
    double stagger = 0.06;
    Order order = Order::Forward;
};

/// The settings that a text and an SVG shape share. `extrusion_properties.cpp` describes each.
struct Extrusion : geometry::ExtrusionProfile {
    Extrusion();

    image::Color color{1};
    bool castsShadow = true;
    PartAnimation parts{};
    sim::MaterialSettings material{};
    bool collides = false;
    double restitution = 0.5;
    double friction = 0.2;
    sim::DissolveSettings dissolve{};
};

/// `partsKey` and `partsSection` name the group that holds the `PartAnimation`.
model::table::PropertyTable<Extrusion> extrusionTable(const char* partsKey,
                                                      const char* partsSection);

/// A kind's own properties, followed by the shared ones.
template <class Settings>
model::Properties extrusionProperties(model::table::PropertyTable<Settings> own,
                                      const char* partsKey, const char* partsSection) {
    for (const model::table::PropertyBuilder<Extrusion>& line :
         extrusionTable(partsKey, partsSection))
        own.push_back(line.in<Settings>());
    return model::table::properties(own);
}

} // namespace ember::titles
