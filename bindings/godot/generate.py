#!/usr/bin/env python3
"""Writes the extension's glue from the API that Godot dumps. Usage: generate.py FOLDER, which has extension_api.json.

api.h has Godot's enums, native structs and method hashes. glue.h declares a C function for each virtual method, which
src/ defines. glue.c unpacks each call's arguments, checks its enums, looks up its RIDs and takes the lock.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# Each class's table, the type of its instance, and the prefix of its functions.
CLASSES = {
    "PhysicsServer3DExtension": ("server", "", ""),
    "PhysicsDirectBodyState3DExtension": ("body_state", "object", "body_"),
    "PhysicsDirectSpaceState3DExtension": ("space_state", "space", "space_"),
}
# Godot's methods that the extension calls often.
CALLED = ["Mutex.lock", "Mutex.unlock", "PhysicsDirectSpaceState3DExtension.is_body_excluded_from_query",
          "PhysicsServer3DExtension.body_test_motion_is_excluding_body",
          "PhysicsServer3DExtension.body_test_motion_is_excluding_object"]
STRUCTS = {"MotionCollision", "MotionResult", "RayResult", "ShapeRestInfo", "ShapeResult"}

TYPES = {"bool": "bool", "Vector3": "carom_vec3", "Basis": "gd_basis", "Transform3D": "gd_transform", "RID": "gd_rid",
         "AABB": "gd_aabb", "ObjectID": "uint64_t", "real_t": "float", "Variant": "gd_variant", "Callable": "gd_callable",
         "PackedVector3Array": "gd_packed", "typedarray::RID": "gd_array", "float": "float", "int": "int32_t",
         "int32_t": "int32_t", "void": "void", "Object": "void *", "PhysicsDirectBodyState3D": "void *",
         "PhysicsDirectSpaceState3D": "void *"}
BY_POINTER = {"gd_variant", "gd_callable"}
FILLED_IN = {"gd_packed", "gd_array"}  # Godot constructs these results, and the function takes them as a last argument

# An RID with one of these names reaches the function as a pointer: its type, and the function that finds it.
RIDS = {"body": ("object", "find_body"), "body_A": ("object", "find_body"), "body_B": ("object", "find_body"),
        "area": ("object", "find_area"), "shape": ("shape", "find_shape"), "shape_rid": ("shape", "find_shape"),
        "space": ("space", "find_space"), "joint": ("joint", "find_joint")}

# Areas and bodies share these functions.
SHARED = re.compile(r"^(?:area|body)_(\w+_(?:space|shapes?|shape_\w+))$")
# Methods that only get or set a field, by the end of their name. After a setter, the object is committed again.
FIELDS = {"margin": "margin", "custom_solver_bias": "solver_bias", "get_type": "type", "space_set_active": "is_active",
          "is_active": "is_active", "debug_contacts": "max_debug_contacts", "object_instance_id": "instance",
          "collision_layer": "layer", "collision_mask": "mask", "monitorable": "is_monitorable", "get_mode": "mode",
          "ray_pickable": "is_pickable", "continuous_collision_detection": "wants_ccd", "user_flags": "user_flags",
          "continuous_collision_detection_enabled": "wants_ccd", "collision_priority": "priority",
          "depth_threshold": "depth_threshold", "max_contacts_reported": "max_contacts", "force_integration": "omits_forces",
          "get_constant_force": "constant_force", "get_constant_torque": "constant_torque", "get_transform": "transform",
          "get_linear_velocity": "velocity.linear", "get_angular_velocity": "velocity.angular", "is_sleeping": "is_asleep",
          "get_center_of_mass_local": "inertia.centre", "solver_priority": "priority",
          "collisions_between_bodies": "disables_collisions"}


def c_type(value: Json) -> str:
    name = value["type"]
    if name == "int":
        return f"{value.get('meta', 'int32')}_t"
    if name.startswith("enum::"):
        return "gd_" + name.split(".")[1]
    if name.endswith("*"):
        return c_type({"type": name[:-1].strip()}) + " *"
    if name.startswith("PhysicsServer3DExtension"):
        return name.replace("PhysicsServer3DExtension", "gd_")
    return TYPES[name]


def wire_type(name: str, enums: dict[str, list[int]]) -> str:
    """Godot passes every integer as 64 bits, and every float as a double."""
    if name in enums or re.fullmatch(r"u?int\d+_t", name):
        return "int64_t"
    return {"float": "double", "bool": "GDExtensionBool"}.get(name, name)


def write_api(api: Json, classes: dict[str, Json]) -> tuple[str, dict[str, list[int]]]:
    vector3 = next(builtin for builtin in api["builtin_classes"] if builtin["name"] == "Vector3")
    lines, enums = [], {}
    for enum in classes["PhysicsServer3D"]["enums"] + vector3["enums"]:
        values = ", ".join(f"{value['name']} = {value['value']}" for value in enum["values"])
        lines.append(f"typedef enum {{ {values} }} gd_{enum['name']};")
        enums["gd_" + enum["name"]] = [value["value"] for value in enum["values"] if not value["name"].endswith("_MAX")]
        lines.append(f"enum {{ gd_{enum['name']}_count = {max(enums['gd_' + enum['name']]) + 1} }};")
    for struct in api["native_structures"]:
        if struct["name"].removeprefix("PhysicsServer3DExtension") in STRUCTS:
            fields = (field.split(" ", 1) for field in struct["format"].replace("Object *", "Object ").split(";"))
            body = " ".join(f"{c_type({'type': kind})} {name};" for kind, name in fields)
            lines.append(f"typedef struct {{ {body} }} {c_type({'type': struct['name']})};")
    for owner, name in (called.split(".") for called in CALLED):
        method = next(method for method in classes[owner]["methods"] if method["name"] == name)
        lines.append(f'#define METHOD_{name.upper()} "{owner}", "{name}", {method["hash"]}')
    return "\n".join(lines), enums


def function_name(method: Json, class_name: str) -> str:
    _, instance, prefix = CLASSES[class_name]
    name = prefix + method["name"][1:]
    name = SHARED.sub(r"object_\1", name) if not instance else name
    return name if re.match("(shape|space|area|body|object|joint|pin|hinge|slider|cone|generic)_", name) else "server_" + name


def field_of(name: str) -> str | None:
    return next((field for end, field in FIELDS.items() if name.endswith(end)), None)


def is_stub(name: str) -> bool:
    return name.startswith("server_soft_body_") and name != "server_soft_body_create"


def defined_functions() -> set[str]:
    source = "".join(path.read_text(encoding="utf-8") for path in (Path(__file__).parent / "src").glob("*.c"))
    accessors = re.findall(r"^DEFINE_ACCESS\((\w+), (\w+),", source, re.MULTILINE)
    return {*re.findall(r"^\w[\w *]*\b(\w+)\(", source, re.MULTILINE),
            *(f"{joint}_joint_{verb}_{name}" for joint, name in accessors for verb in ("get", "set"))}


def served_methods(owner: Json, defined: set[str]) -> list[Json]:
    """Leaves out what a later Godot has added. Godot itself gives an error if a game calls that."""
    served = []
    for method in (method for method in owner["methods"] if method["is_virtual"]):
        name = function_name(method, owner["name"])
        if name in defined or field_of(name) or is_stub(name):
            served.append(method)
        else:
            print(f"This Godot has {owner['name']}.{method['name']}, which Carom does not serve.", file=sys.stderr)
    return served


def write_default(method: Json) -> list[str]:
    """Godot leaves a result uninitialised unless it has a constructor, and a refused call must not return garbage."""
    value = method.get("return_value", {"type": "void"})
    if value["type"] in ("bool", "float"):
        return [f"*({wire_type(value['type'], {})} *)out = 0;"]
    if value["type"] == "int" or value["type"].startswith("enum::"):
        return ["*(int64_t *)out = 0;"]
    return ["*(void **)out = NULL;"] if TYPES.get(value["type"]) == "void *" else []


def write_method(method: Json, class_name: str, enums: dict[str, list[int]]) -> tuple[str, str]:
    """Returns the function's declaration, if it needs one, and the thunk that calls it."""
    table, instance, _ = CLASSES[class_name]
    name = function_name(method, class_name)
    head = f"static void on_{table}{method['name']}(void *self, const void *const *in, void *out)\n{{\n"
    lines = ["(void)self, (void)in, (void)out;", *write_default(method)]
    if is_stub(name):
        return "", head + "".join(f"    {line}\n" for line in lines) + "}"
    parameters, values, checks = ([f"{instance} *"], [f"(({instance} *)self)"], []) if instance else ([], [], [])
    for i, argument in enumerate(method.get("arguments", [])):
        kind = c_type(argument)
        value = f"({kind})*({wire_type(kind, enums)} const *)in[{i}]".replace(f"({kind})*({kind} ", f"*({kind} ")
        if kind in BY_POINTER:
            kind, value = f"const {kind} *", f"in[{i}]"
        elif kind == "gd_rid" and argument["name"] in RIDS and name != "body_get_direct_state":
            pointee, find = RIDS[argument["name"]]
            may_be_none = argument["name"] == "body_B" or (name == "object_set_space" and i == 1)
            checks.append(f"({f'!{value} || ' if may_be_none else ''}(a{i} = {find}({value}, __func__)))")
            lines.append(f"{pointee} *a{i} = NULL;")
            kind, value = f"{pointee} *", f"a{i}"
        elif kind in enums:
            valid = sum(1 << number for number in enums[kind])
            checks.append(f'check_enum(*(const int64_t *)in[{i}], {valid}u, "{argument["name"]}", __func__)')
        parameters.append(kind)
        values.append(value)
    result = c_type(method["return_value"]) if "return_value" in method else "void"
    if result in FILLED_IN:
        parameters, values, result = parameters + [result + " *"], values + ["out"], "void"

    field = field_of(name)
    action = f"{name}({', '.join(values)})"
    if field and result != "void":
        action = f"{values[0]}->{field}"
    elif field:
        action = f"{values[0]}->{field} = {values[1]}"
        action += f", {parameters[0][:-2]}_changed({values[0]})" if parameters[0] in ("object *", "joint *") else ""
    if result != "void":
        wire = wire_type(result, enums)
        action = f"*({wire} *)out = {'' if wire == result else f'({wire})'}{action}"
    statement = f"if ({' && '.join(checks)}) {action};" if checks else action + ";"
    # Each node reads these in every step. They touch only what the body has cached.
    is_cached = table == "body_state" and result != "void" and (field or "inertia" in name)
    lines += [statement] if is_cached else ["gd_lock();", statement, "gd_unlock();"]
    declaration = "" if field else f"{result} {name}({', '.join(parameters) or 'void'});"
    return declaration, head + "".join(f"    {line}\n" for line in lines) + "}"


def main(folder: Path) -> None:
    api = json.loads((folder / "extension_api.json").read_text(encoding="utf-8"))
    header = api["header"]
    if header["version_major"] != 4 or header["version_minor"] < 6:
        sys.exit(f"Carom's extension needs Godot 4.6 or a later 4.x, but this is {header['version_full_name']}.")
    if header["precision"] != "single":
        sys.exit("Carom's extension needs a build of Godot with single precision.")
    classes = {entry["name"]: entry for entry in api["classes"]}
    api_text, enums = write_api(api, classes)
    declarations, source = [], ['#include "server.h"']
    for class_name, (table, _, _) in CLASSES.items():
        methods = served_methods(classes[class_name], defined_functions())
        for method in methods:
            declaration, thunk = write_method(method, class_name, enums)
            declarations.append(declaration)
            source.append(thunk)
        rows = "".join(f'    {{"{method["name"]}", {method["hash"]}u, on_{table}{method["name"]}, {{0}}}},\n'
                       for method in methods)
        source.append(f"gd_virtual {table}_virtuals[] = {{\n{rows}    {{0}},\n}};")
        declarations.append(f"extern gd_virtual {table}_virtuals[];")
    for name, text in ("api.h", api_text), ("glue.h", "\n".join(dict.fromkeys(declarations))), ("glue.c", "\n".join(source)):
        (folder / name).write_text(f"/* Written by generate.py. */\n{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
