extends SceneTree
## Checks the nodes' behaviour, with no drawing. godot.test.ts runs it.

const SPARKLER := "res://effects/sparkler/effect.json"
const EXPLOSION := "res://effects/explosion/effect.json"

var _failures := 0


func _initialize() -> void:
	await process_frame
	_check_motion()
	_check_finishing()
	_check_collisions()
	_check_parameters()
	_check_bad_packs()
	_check_sprite_frames()
	if _failures == 0:
		print("All checks passed")
	quit(_failures)


func _expect(is_true: bool, what: String) -> void:
	if not is_true:
		_failures += 1
		printerr("ERROR: expected that ", what)


func _spawn(pack: String) -> EmberlineEffect3D:
	var effect := EmberlineEffect3D.new()
	effect.pack = pack
	root.add_child(effect)
	return effect


func _check_motion() -> void:
	var effect := _spawn(SPARKLER)
	for frame: int in 30:
		effect.position.x = frame
		effect.advance(0.01)
	var bounds := effect.get_bounds()
	_expect(is_equal_approx(effect.get_time(), 0.3), "time adds up")
	_expect(bounds.position.x < 10 and bounds.end.x > 25, "a moving effect leaves its sparks behind")


func _check_finishing() -> void:
	var effect := _spawn(EXPLOSION)
	effect.when_finished = EmberlineEffect3D.WhenFinished.FREE
	effect.advance(0.1)
	_expect(not effect.is_queued_for_deletion(), "an explosion plays")
	for _frame: int in 100:
		effect.advance(0.1)
	_expect(effect.is_queued_for_deletion(), "it frees itself at its end")


func _check_collisions() -> void:
	var wall := CollisionShape3D.new()
	var boundary := WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3.LEFT, -0.5)
	wall.shape = boundary
	root.add_child(wall)

	var hits: Array[Vector3] = []
	var effect := _spawn(EXPLOSION)
	effect.colliders = [wall]
	effect.particle_collided.connect(
		func(_emitter: String, at: Vector3, _normal: Vector3, shape: CollisionShape3D) -> void:
			if shape == wall:
				hits.append(at)
	)
	for _frame: int in 10:
		effect.advance(0.1)
	var is_on_wall := func(at: Vector3) -> bool: return absf(at.x - 0.5) < 0.2
	_expect(not hits.is_empty() and hits.all(is_on_wall), "particles hit a wall of the game's")


func _check_parameters() -> void:
	for effect: Node in [EmberlineEffect3D.new(), EmberlineEffect2D.new()]:
		effect.set("pack", SPARKLER)
		_expect(effect.get("parameters/Intensity") == 1, "a parameter starts as the artist's")
		effect.set("parameters/Intensity", 2.5)
		var scene := PackedScene.new()
		scene.pack(effect)
		var copy := scene.instantiate()
		_expect(copy.get("parameters/Intensity") == 2.5, "a parameter is saved")
		_expect(copy.property_get_revert("parameters/Intensity") == 1, "it can be reverted")
		effect.free()
		copy.free()


func _check_bad_packs() -> void:
	FileAccess.open("user://cut.json", FileAccess.WRITE).store_string('{"format": "emberline-')
	FileAccess.open("user://cut.bin", FileAccess.WRITE).close()
	_expect(EmberlinePack.open("user://cut.json").error.contains("line 1"), "damage has a place")
	_expect(EmberlinePack.open("res://none.json").error.contains("no such file"), "a file is missed")
	_expect(EmberlineEngine.new().update(99, 0.1) == null, "a stale id is refused")


func _check_sprite_frames() -> void:
	var frames: SpriteFrames = load("res://my é torch.tres")
	var fifth: AtlasTexture = frames.get_frame_texture("loop", 5)
	var last: AtlasTexture = frames.get_frame_texture("outro", 0)
	_expect(frames.get_frame_count("loop") == 8, "the loop has its frames")
	_expect(frames.get_animation_loop("loop"), "the loop repeats")
	_expect(not frames.get_animation_loop("intro"), "the intro does not")
	_expect(frames.get_animation_speed("outro") == 24, "the frame rate is kept")
	_expect(fifth.region == Rect2(66, 66, 60, 60), "a frame is its cell without the padding")
	_expect(last.atlas.resource_path.ends_with(".outro.png"), "the outro has its own image")
