# Run inside Godot 3: loads the SpriteFrames that scripts/check-peers exports.
extends SceneTree

const NAME: String = "res://my \"é\" torch"


func _init() -> void:
	# With no editor to import them, the images are loaded by hand under their paths.
	var textures: Array = []
	for suffix in [".intro.png", ".png", ".outro.png"]:
		var image := Image.new()
		image.load(NAME + suffix)
		var texture := ImageTexture.new()
		texture.create_from_image(image)
		texture.take_over_path(NAME + suffix)
		textures.append(texture)

	var frames: SpriteFrames = load(NAME + ".tres")
	var good: bool = (
		frames != null
		and frames.get_frame_count("loop") == 8
		and frames.get_animation_loop("loop")
		and not frames.get_animation_loop("intro")
		and frames.get_animation_speed("outro") == 24
		and frames.get_frame("loop", 5).region == Rect2(66, 66, 60, 60)
		and frames.get_frame("outro", 0).atlas == textures[2]
	)
	print("Godot: the SpriteFrames ", "loads as written" if good else "is wrong")
	quit(0 if good else 1)
