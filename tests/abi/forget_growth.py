"""Prints an ABI from abidw without the fields that have been appended, since a baseline, to structs that may grow.

abidiff's own rule for appended fields would also hide other changes to such a struct, and to the types within it.

Usage: forget_growth.py BASELINE ABI
"""

import sys
from xml.etree import ElementTree

# A struct may grow if its first field is its size, or if it is one of these.
GROWING = """
    carom_body_contact carom_body_state carom_energy carom_joint_state carom_list_result carom_mesh_info carom_ray
    carom_ray_hit carom_shape_info carom_triangle carom_world_stats
    carom_contact_edit carom_draw_bounds carom_draw_contact carom_draw_joint carom_draw_shape carom_event
    carom_gltf_node carom_vehicle_state carom_wheel_state
""".split()


def structs(abi):
    return {struct.get("name"): struct for struct in abi.iter("class-decl") if len(struct)}


def may_grow(struct):
    return struct.get("name") in GROWING or struct.find("data-member/var-decl").get("name") == "size"


baseline, abi = (ElementTree.parse(path).getroot() for path in sys.argv[1:])
old_structs = structs(baseline)
for name, struct in structs(abi).items():
    if name not in old_structs or not may_grow(old_structs[name]):
        continue
    old_bits = int(old_structs[name].get("size-in-bits"))
    for member in struct.findall("data-member"):
        if int(member.get("layout-offset-in-bits")) >= old_bits:
            struct.remove(member)
            struct.set("size-in-bits", str(old_bits))
print(ElementTree.tostring(abi, encoding="unicode"))
