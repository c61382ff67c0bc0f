#!/usr/bin/env python3
"""Converts the editor's GLSL to Godot's shading language. Usage: convert_shaders.py FOLDER

Each program becomes one include file with both stages. adapter.gdshaderinc has what they share.
"""

import re
import sys
from pathlib import Path

SHADERS = Path(__file__).resolve().parents[2] / "shaders"

QUAD = "head headHalfWidth headColor tail tailHalfWidth tailColor cell nextCell"

# The two stages, and an instance's inputs in order. A number skips that many floats.
PROGRAMS = {
    "billboard": ("billboard.vert", "billboard.frag", f"{QUAD} shading"),
    "material_quad": ("material_quad.vert", "material.frag", f"{QUAD} 4 headOffsets headInputs 1 tailOffsets tailInputs 1"),
    "material_mesh": ("material_mesh.vert", "material.frag", "objectToEye color particleOffsets particleInputs frame"),
    "surface": ("surface.vert", "surface.frag", "objectToEye color lit"),
}
MESH_INPUTS = {
    "position": "VERTEX",
    "positionAtRest": "VERTEX",
    "normal": "NORMAL",
    "uv": "UV",
    "secondUv": "UV2",
    "vertexColor": "CUSTOM0",
    "ownColor": "CUSTOM0",
    "tangent": "CUSTOM1",
}
SIZES = {"float": 1, "vec2": 2, "vec3": 3, "vec4": 4, "mat4x3": 12}
CLAMPED_SAMPLERS = ("atlas", "brdfTable", "gradientMap", "maskTexture")

# What the game runtime never turns on, and what the adapter replaces.
OMITTED_INCLUDES = ("blending", "environment", "fog", "scene_depth", "shadows")

FUNCTION = re.compile(r"^\w+ \w+\(.*\) \{$[\s\S]*?^\}$", re.MULTILINE)
INPUT = re.compile(r"^layout\(location = \d+\) in (\w+) (\w+);$", re.MULTILINE)
TYPE = r"(?:float|int|bool|[iu]?vec\d|mat\d|sampler\w+|Uv)"


def source_of(name: str) -> str:
    """With its includes in place, and without comments."""

    def included(match: re.Match[str]) -> str:
        return "" if Path(match[1]).stem in OMITTED_INCLUDES else source_of(match[1])

    text = re.sub(r"^#version .*| *//.*", "", (SHADERS / name).read_text(), flags=re.MULTILINE)
    text = text.replace("uniform mat4 eyeToClip;", "")
    return re.sub(r'^#include "(.+)"', included, text, flags=re.MULTILINE)


def input_declarations(types: dict[str, str], layout: str) -> str:
    """Reads the instance from its texture, and the vertex from Godot's inputs."""
    lines = [f"{types[name]} {name} = {MESH_INPUTS[name]};" for name in types if name in MESH_INPUTS]
    offset = 0
    for name in layout.split():
        size = int(name) if name.isdigit() else SIZES[types[name]]
        floats = [f"texel{i // 4}.{'xyzw'[i % 4]}" for i in range(offset, offset + size)]
        offset += size
        if types.get(name) == "mat4x3":
            columns = (f"vec4({', '.join(floats[3 * i : 3 * i + 3])}, {i // 3}.0)" for i in range(4))
            lines.append(f"mat4 {name} = mat4({', '.join(columns)});")
        elif name in types:
            lines.append(f"{types[name]} {name} = {types[name]}({', '.join(floats)});")
    count = (offset + 3) // 4
    texels = [f"vec4 texel{i} = instanceTexel(firstTexel + INSTANCE_ID * {count} + {i});" for i in range(count)]
    return "".join(f"\n    {line}" for line in texels + lines)


def vertex_stage(name: str, layout: str) -> str:
    text = source_of(name)
    types = {match[2]: match[1] for match in INPUT.finditer(text)}
    text = INPUT.sub("", text).replace("#define VARYING out", "").replace("VARYING", "out")
    text = re.sub(r"^(flat )?out ", r"varying \1", text, flags=re.MULTILINE)
    text = text.replace("void main() {", "void vertex() {" + input_declarations(types, layout))
    text = text.replace("gl_VertexID", "VERTEX_ID")
    placed = "VERTEX = (VIEW_MATRIX * cameraToWorld * vec4(point, 1.0)).xyz;"
    return text.replace("gl_Position = eyeToClip * vec4(point, 1.0);", placed)


def with_hints(sampler: re.Match[str]) -> str:
    repeat = "disable" if sampler[2] in CLAMPED_SAMPLERS else "enable"
    smoothing = "filter_linear" if sampler[2] in ("atlas", "brdfTable") else "FILTER"
    return f"uniform {sampler[1]} {sampler[2]} : {smoothing}, repeat_{repeat};"


def fragment_stage(name: str) -> str:
    text = re.sub(r"^(flat )?(in|out|VARYING|layout|#define VARYING)\b.*", "", source_of(name), flags=re.MULTILINE)

    # Godot gives one array of samplers one colour space, so the maps are apart.
    text = text.replace("uniform sampler2D maps[6];", "\n".join(f"uniform sampler2D maps{i};" for i in range(6)))
    text = re.sub(r"#define MAP.*", "", text)
    text = re.sub(r"MAP_VALUE\((\d)\)", r"dot(MAP(\1), mapChannel[\1])", text)
    text = re.sub(r"MAP\(([05])\)", r"decodedColor(texture(maps\1, uvOf(\1)))", text)
    text = re.sub(r"MAP\((\d)\)", r"texture(maps\1, uvOf(\1))", text)
    text = re.sub(r"uniform (sampler\w+) (\w+);", with_hints, text)

    def as_fragment(function: re.Match[str]) -> str:
        if not function[0].startswith("void main"):
            return function[0]
        body = function[0].removeprefix("void main() {").removesuffix("}").replace("gl_FrontFacing", "!FRONT_FACING")
        return (
            f"void fragment() {{\n    vec4 fragColor;{body}    vec4 source = toBlendSource(fragColor);\n"
            "    ALBEDO = source.rgb;\n#ifndef OPAQUE\n    ALPHA = source.a;\n#endif\n}"
        )

    return FUNCTION.sub(as_fragment, text)


def without_shadowing(text: str) -> str:
    """Godot lets no parameter or local variable have the name of a global, so those are renamed."""
    global_names = set(re.findall(r"^(?:uniform|varying|const)(?: flat)? \w+ (\w+)", text, re.MULTILINE))

    def renamed(function: re.Match[str]) -> str:
        body = function[0]
        for name in global_names & set(re.findall(rf"\b{TYPE} (\w+)", body)):
            body = re.sub(rf"(?<![.\w]){name}\b", f"{name}Local", body)
        return body

    return FUNCTION.sub(renamed, text)


def main() -> None:
    folder = Path(sys.argv[1])
    header = "// Converted from Emberline's own shaders.\n"
    for name, (vertex, fragment, layout) in PROGRAMS.items():
        text = without_shadowing(vertex_stage(vertex, layout) + fragment_stage(fragment))
        text = re.sub(r"\n{3,}", "\n\n", text)
        (folder / f"{name}.gdshaderinc").write_text(f'{header}#include "adapter.gdshaderinc"\n{text}')

    tone_map = source_of("tone_map.glsl")
    curves = (f"#define TONE_MAP {i}\n{tone_map.replace('toneMapped', f'toneMapped{i}')}#undef TONE_MAP\n" for i in (1, 2))
    (folder / "tone_maps.gdshaderinc").write_text(header + "".join(curves))


if __name__ == "__main__":
    main()
