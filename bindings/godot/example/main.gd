## A ball knocks down a pyramid. Time then runs backwards, and it all happens again, to the bit.
extends Node3D

const LAST_TICK: int = 180

var _tick: int = 0
var _is_rewinding: bool = false

@onready var _space: RID = get_world_3d().space
@onready var _label: Label = $Label


func _ready() -> void:
	PhysicsServer3D.space_set_active(_space, false)  # this script steps it
	for row in 8:
		for column in 8 - row:
			_add_body(BoxShape3D.new(), BoxMesh.new(), Vector3(1.05 * (column + row / 2.0 - 3.5), row + 0.5, 0))
	var ball := _add_body(SphereShape3D.new(), SphereMesh.new(), Vector3(0, 2, 12))
	ball.mass = 20
	ball.linear_velocity = Vector3(0, 3, -20)


func _physics_process(delta: float) -> void:
	if _is_rewinding:
		_tick -= 1
		Carom.restore_frame(_space, _tick)
		_is_rewinding = _tick > 0
	else:
		Carom.save_frame(_space, _tick)
		Carom.step(_space, delta)
		_tick += 1
		_is_rewinding = _tick == LAST_TICK
	_label.text = "Tick %d, hash %d" % [_tick, Carom.get_hash(_space)]
	if _tick == LAST_TICK:
		print(_label.text)


func _add_body(shape: Shape3D, mesh: Mesh, at: Vector3) -> RigidBody3D:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	var look := MeshInstance3D.new()
	look.mesh = mesh
	var body := RigidBody3D.new()
	body.position = at
	body.add_child(collider)
	body.add_child(look)
	add_child(body)
	return body
