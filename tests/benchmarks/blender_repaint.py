"""Times Blender's dope sheet and graph editor on the load of repaint_benchmark.cpp.

Needs a display: blender --factory-startup -P blender_repaint.py
"""

import os
import random
import statistics
import sys
import time
import traceback
from collections.abc import Iterator
from functools import partial

import bpy

KEYS = 200
FRAMES_PER_KEY = 6
ROUNDS = 5
CHANNELS = [("location", axis) for axis in range(3)] + [("rotation_euler", axis) for axis in range(2)]


def build_scene() -> None:
    random.seed(1)
    for index in range(100):
        holder = bpy.data.objects.new(f"o{index}", None)
        bpy.context.scene.collection.objects.link(holder)
        holder.select_set(True)
        action = holder.animation_data_create().action = bpy.data.actions.new(holder.name)
        for path, axis in CHANNELS:
            points = action.fcurves.new(path, index=axis).keyframe_points
            points.add(KEYS)
            for number, point in enumerate(points):
                point.co = (number * FRAMES_PER_KEY, random.random())
                point.select_control_point = False
                point.select_left_handle = point.select_right_handle = False
        for curve in action.fcurves:
            curve.update()


def measure() -> Iterator[float]:
    """Yields seconds to wait, so that Blender can lay out each editor before it is timed."""
    window = bpy.context.window_manager.windows[0]
    area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
    with bpy.context.temp_override(window=window, area=area):
        bpy.ops.screen.area_split(direction="HORIZONTAL", factor=0.24)
    yield 1
    area = min((a for a in window.screen.areas if a.type == "VIEW_3D"), key=lambda a: a.height)

    for editor, operators in (("DOPESHEET", bpy.ops.action), ("FCURVES", bpy.ops.graph)):
        area.ui_type = editor
        if editor == "FCURVES":
            area.spaces.active.show_handles = False
        yield 1
        region = next(region for region in area.regions if region.type == "WINDOW")
        with bpy.context.temp_override(window=window, area=area, region=region):
            operators.view_all()
            times: list[float] = []
            for _ in range(ROUNDS):
                start = time.perf_counter()
                bpy.ops.wm.redraw_timer(type="DRAW", iterations=1)
                times.append((time.perf_counter() - start) * 1e3)
        size = f"{area.width}x{area.height}"
        print(f"Blender {bpy.app.version_string} {editor}: {statistics.median(times):.1f} ms at {size}")


def advance(steps: Iterator[float]) -> float:
    try:
        return next(steps)
    except Exception as end:  # Blender would otherwise stay open after an error.
        finished = isinstance(end, StopIteration)
        if not finished:
            traceback.print_exc()
        sys.stdout.flush()
        os._exit(0 if finished else 1)


bpy.context.preferences.view.show_splash = False
bpy.context.preferences.view.smooth_view = 0
build_scene()
bpy.app.timers.register(partial(advance, measure()), first_interval=2)
