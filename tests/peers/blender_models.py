"""Run inside Blender: compares imported models with Blender's own import of the same files.

Each model is rendered by both programs under one panorama, from one camera, into a folder. The
joints of a rigged FBX must agree within 0.1% of the figure's size, and the outlines must overlap by
more than 90%.
"""

import json
import math
import subprocess
import sys
from pathlib import Path

import bpy
import numpy
from mathutils import Vector

# Blender 3.4's importer uses an alias that Debian's NumPy no longer has.
setattr(numpy, "bool", bool)

PROGRAM, FOLDER, *MODELS = sys.argv[sys.argv.index("--") + 1 :]
PANORAMA = Path(bpy.utils.system_resource("DATAFILES")) / "studiolights/world/courtyard.exr"
SIZE = 256
FOV = 30


def emberline(*words: object) -> bytes:
    return subprocess.run([PROGRAM, *map(str, words)], capture_output=True, check=True).stdout


def y_up(point: Vector) -> list[float]:
    return [point.x, point.z, -point.y]


def import_into_blender(model: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if model.suffix == ".fbx":
        bpy.ops.import_scene.fbx(filepath=str(model), anim_offset=0)
    elif model.suffix == ".obj":
        bpy.ops.wm.obj_import(filepath=str(model))
    else:
        bpy.ops.import_scene.gltf(filepath=str(model))
    bpy.context.scene.frame_set(0)


def bounding_sphere() -> tuple[Vector, float]:
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [each.evaluated_get(graph) for each in bpy.data.objects if each.type == "MESH"]
    points = [each.matrix_world @ vertex.co for each in meshes for vertex in each.data.vertices]
    points = points or [each.matrix_world @ bone.head for each in bpy.data.objects for bone in each.pose.bones]
    low, high = Vector(numpy.min(points, axis=0)), Vector(numpy.max(points, axis=0))
    return (low + high) / 2, (high - low).length / 2


def compare_joints(scene_file: Path, size: float) -> str:
    scene = bpy.context.scene
    rig = next(each for each in bpy.data.objects if each.type == "ARMATURE")
    last = int(rig.animation_data.action.frame_range[1])
    worst = 0.0
    for frame in range(last):
        scene.frame_set(frame)
        time = frame * scene.render.fps_base / scene.render.fps
        joints = json.loads(emberline("sample", scene_file, "--time", time))["objects"]["character"]["joints"]
        for bone in rig.pose.bones:
            worst = max(worst, math.dist(joints[bone.name], y_up(rig.matrix_world @ bone.head)))
    scene.frame_set(0)
    assert worst < 0.001 * size, worst / size
    return f"{len(rig.pose.bones)} joints over {last} frames within {100 * worst / size:.4f}%; "


def render_in_blender(eye: Vector, centre: Vector, output: Path) -> None:
    scene = bpy.context.scene
    bpy.ops.object.camera_add(location=eye, rotation=(centre - eye).to_track_quat("-Z", "Y").to_euler())
    scene.camera = bpy.context.object
    scene.camera.data.angle = math.radians(FOV)
    scene.camera.data.clip_end = 1e5
    scene.world = bpy.data.worlds.new("World")
    scene.world.use_nodes = True
    nodes = scene.world.node_tree.nodes
    panorama = nodes.new("ShaderNodeTexEnvironment")
    panorama.image = bpy.data.images.load(str(PANORAMA))
    scene.world.node_tree.links.new(panorama.outputs[0], nodes["Background"].inputs[0])
    scene.view_settings.view_transform = "Standard"
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 32
    scene.cycles.use_denoising = False
    scene.render.film_transparent = True
    scene.render.resolution_x = scene.render.resolution_y = SIZE
    scene.render.filepath = str(output)
    bpy.ops.render.render(write_still=True)


def render_in_emberline(scene_file: Path, eye: Vector, centre: Vector, output: Path) -> None:
    scene = json.loads(scene_file.read_text())
    scene["objects"] += [
        {"id": "aim", "kind": "group", "position": y_up(centre)},
        {"id": "eye", "kind": "camera", "position": y_up(eye), "look_at": "aim", "fov": FOV},
    ]
    scene.update(camera="eye", environment=str(PANORAMA), ambient_occlusion=1)
    scene["occlusion_radius"] = (eye - centre).length / 10
    scene_file.write_text(json.dumps(scene))
    emberline("render", scene_file, "-o", output, "--size", f"{SIZE}x{SIZE}")


def pixels_of(path: Path) -> numpy.ndarray:
    return numpy.array(bpy.data.images.load(str(path)).pixels).reshape(-1, 4)


def compare(model: Path) -> None:
    scene_file = Path(FOLDER) / f"{model.name}.ember.json"
    emberline("import", model, "-o", scene_file)
    try:
        import_into_blender(model)
    except RuntimeError:
        print(f"Blender: cannot read {model.name}")
        return
    centre, radius = bounding_sphere()
    is_rigged = model.suffix == ".fbx" and any(each.type == "ARMATURE" for each in bpy.data.objects)
    report = compare_joints(scene_file, 2 * radius) if is_rigged else ""
    if any(each.type == "MESH" for each in bpy.data.objects):
        eye = centre + Vector((0.45, -0.82, 0.35)) * radius * 3.9
        theirs, ours = (Path(FOLDER) / f"{model.name}.{maker}.png" for maker in ("blender", "emberline"))
        render_in_blender(eye, centre, theirs)
        render_in_emberline(scene_file, eye, centre, ours)
        first, second = pixels_of(theirs), pixels_of(ours)
        inside = (first[:, 3] > 0.99) & (second[:, 3] > 0.99)
        overlap = numpy.minimum(first[:, 3], second[:, 3]).sum() / numpy.maximum(first[:, 3], second[:, 3]).sum()
        difference = 255 * abs(first - second)[inside, :3].mean()
        report += f"outlines overlap {100 * overlap:.0f}%, colours differ by {difference:.1f} of 255"
        assert overlap > 0.9, f"{model.name}: {report}"
    print(f"Blender: {model.name}: {report}")


for name in MODELS:
    compare(Path(name))
