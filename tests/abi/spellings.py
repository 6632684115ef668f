"""Prints what programs rely on in an ABI from abidw, and abidiff lets change.

That is each field's name; each argument through which a function promises to change nothing; and each enumerator's
value, which abidiff may let become that of another.

Usage: spellings.py ABI
"""

import sys
from xml.etree import ElementTree

abi = ElementTree.parse(sys.argv[1]).getroot()
for struct in abi.iter("class-decl"):
    for field in struct.iter("var-decl"):
        if not field.attrib["name"].startswith("reserved"):
            print(f"{struct.get('name')}.{field.get('name')}")

for enumerator in abi.iter("enumerator"):
    print(f"{enumerator.get('name')} = {enumerator.get('value')}")

constants = {qualified.get("id") for qualified in abi.iter("qualified-type-def") if qualified.get("const")}
read_only = {pointer.get("id") for pointer in abi.iter("pointer-type-def") if pointer.get("type-id") in constants}
for function in abi.iter("function-decl"):
    for number, parameter in enumerate(function.iter("parameter"), 1):
        if parameter.get("type-id") in read_only:
            print(f"{function.get('name')}: const argument {number}")
