import json
assert len(json.loads(input())) < 5
