"""Run inside Blender: imports a scene's glTF export and compares it with `emberline sample`."""

import json
import subprocess
import sys
from pathlib import Path

import bpy
import numpy

# Blender 3.4's importer uses an alias that Debian's NumPy no longer has.
numpy.bool = bool

program, scene_file, folder = sys.argv[sys.argv.index("--") + 1 :]
FRAMES = (0, 7, 23, 47)


def emberline(command, *words):
    return subprocess.run(
        [program, command, scene_file, "--set", "scene.fps=24", *words], capture_output=True, check=True
    ).stdout


emberline("export", "-o", f"{folder}/baked.glb", "--frames", "0-47", "--most-particles", "100000")
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=f"{folder}/baked.glb")

ids = {node["id"]: node.name for node in bpy.data.objects if "id" in node}
for lamp in bpy.data.lights:
    assert 0.5 < lamp.energy < 10_000, (lamp.name, lamp.type, lamp.energy)

gaps = []
lines = emberline("sample", "--time", ",".join(str(frame / 24) for frame in FRAMES)).splitlines()
for frame, line in zip(FRAMES, lines, strict=True):
    bpy.context.scene.frame_set(frame)
    for id, sampled in json.loads(line)["objects"].items():
        if sampled["kind"] in ("machine", "pattern", "outcome"):
            continue
        name = ids[id]
        things = {name: sampled}
        for members in ("particles", "agents"):
            if sampled.get(members):
                things |= {f"{name} {each['id']}": each for each in sampled[members]}
        for node, thing in things.items():
            x, y, z = thing["position"]
            seen = bpy.data.objects[node].matrix_world.translation
            gaps.append(float(numpy.linalg.norm(numpy.array(seen) - (x, -z, y))))
        if sampled.get("joints"):
            armature = bpy.data.objects[f"{name} rig"]
            for joint, (x, y, z) in sampled["joints"].items():
                seen = armature.matrix_world @ armature.pose.bones[joint].head
                gaps.append(float(numpy.linalg.norm(numpy.array(seen) - (x, -z, y))))
assert bpy.data.meshes and bpy.data.cameras
assert max(gaps) < 0.001, max(gaps)

# The scene's own sky and tone map would change the colour.
blank = Path(folder) / "blank.ember.json"
blank.write_text(json.dumps({"format": "emberline", "version": 1, "background": [0.5, 1, 0, 1]}))
subprocess.run(
    [program, "render", blank, "-o", f"{folder}/frame.exr", "--size", "8x4", "--frames", "0"], capture_output=True, check=True
)
pixel = bpy.data.images.load(f"{folder}/frame.exr").pixels[:4]
assert numpy.allclose(pixel, (0.214, 1, 0, 1), atol=0.001), pixel

print(f"Blender: {len(gaps)} positions within {1000 * max(gaps):.4f} mm; the OpenEXR reads right")
