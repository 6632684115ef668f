## 200 skeletons of 11 physical bones fall in 50 heaps. None may sleep.
extends "res://timed.gd"

const CONE := PhysicalBone3D.JOINT_TYPE_CONE
const HINGE := PhysicalBone3D.JOINT_TYPE_HINGE
## Each has its parent, joint, start, end, radius and mass.
const BONES: Array[Array] = [
	[-1, PhysicalBone3D.JOINT_TYPE_NONE, Vector3(0, 0.9, 0), Vector3(0, 1.2, 0), 0.14, 12],
	[0, CONE, Vector3(0, 1.2, 0), Vector3(0, 1.55, 0), 0.15, 20],
	[1, CONE, Vector3(0, 1.56, 0), Vector3(0, 1.82, 0), 0.11, 5],
	[1, CONE, Vector3(0.17, 1.45, 0), Vector3(0.47, 1.45, 0), 0.05, 2.5],
	[3, HINGE, Vector3(0.47, 1.45, 0), Vector3(0.82, 1.45, 0), 0.045, 2],
	[1, CONE, Vector3(-0.17, 1.45, 0), Vector3(-0.47, 1.45, 0), 0.05, 2.5],
	[5, HINGE, Vector3(-0.47, 1.45, 0), Vector3(-0.82, 1.45, 0), 0.045, 2],
	[0, CONE, Vector3(0.1, 0.9, 0), Vector3(0.1, 0.47, 0), 0.075, 8],
	[7, HINGE, Vector3(0.1, 0.47, 0), Vector3(0.1, 0, 0), 0.06, 4],
	[0, CONE, Vector3(-0.1, 0.9, 0), Vector3(-0.1, 0.47, 0), 0.075, 8],
	[9, HINGE, Vector3(-0.1, 0.47, 0), Vector3(-0.1, 0, 0), 0.06, 4],
]


func _ready() -> void:
	add_wall(Vector3(100, 2, 100), Vector3.DOWN)
	for i in 200:
		var skeleton := Skeleton3D.new()
		skeleton.position = Vector3(i % 10 * 4 - 18, 0.5 + i / 50 * 2, i / 10 % 5 * 4 - 8)
		skeleton.rotation = Vector3(random.randf(), random.randf() * TAU, 0)
		var simulator := PhysicalBoneSimulator3D.new()
		skeleton.add_child(simulator)
		for row in BONES:
			_add_bone(skeleton, simulator, row)
		skeleton.reset_bone_poses()
		add_child(skeleton)
		simulator.physical_bones_start_simulation()


func _add_bone(skeleton: Skeleton3D, simulator: PhysicalBoneSimulator3D, row: Array) -> void:
	var index := skeleton.add_bone("bone%d" % skeleton.get_bone_count())
	var parent: int = row[0]
	var span: Vector3 = row[3] - row[2]
	skeleton.set_bone_parent(index, parent)
	skeleton.set_bone_rest(index, Transform3D(Basis(), row[2] - (BONES[parent][2] if parent >= 0 else Vector3.ZERO)))
	var capsule := CapsuleShape3D.new()
	capsule.radius = row[4]
	capsule.height = span.length()
	var bone := PhysicalBone3D.new()
	bone.set("bone_name", skeleton.get_bone_name(index))
	bone.mass = row[5]
	bone.can_sleep = false
	bone.body_offset = Transform3D(Basis(Quaternion(Vector3.UP, span.normalized())), span / 2)
	bone.joint_type = row[1]
	bone.joint_offset = Transform3D(Basis(Vector3.BACK, PI / 2), Vector3.DOWN * span.length() / 2)
	if row[1] == CONE:
		bone.set("joint_constraints/twist_span", 30)
	elif row[1] == HINGE:
		bone.set("joint_constraints/angular_limit_enabled", true)
		bone.set("joint_constraints/angular_limit_lower", 0)
	add_shape(bone, capsule)
	simulator.add_child(bone)
	if parent >= 0:
		bone.add_collision_exception_with(simulator.get_child(parent))
	bodies.append(bone)
