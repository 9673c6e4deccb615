from msgspec.structs import replace

from escarmouche.alterrag.catalogue.proposals import proposals_for, with_accepted
from support import ruled_catalogue as cat


def values(profile):
    return profile.status, profile.size, profile.role, profile.cavalry


def test_values_are_proposed_from_names_and_weapons(tmp_path):
    faction = cat.imported(tmp_path, models=cat.MARSH + cat.HILLS)
    proposed = {each.profile.name: values(each.profile) for each in proposals_for(faction)}
    assert proposed["Reed spear"] == ("troop", "normal", "core", False)
    assert (
        proposed["Fen archer"] == proposed["Bog ballista"] == ("troop", "normal", "support", False)
    )
    assert proposed["Elk lancer"] == ("troop", "large", "shock", True)
    assert proposed["Hill troll"] == ("troop", "large", "shock", False)
    assert proposed["Fen standard-bearer"] == ("independent", "normal", None, False)
    assert proposed["Mother Sedge"] == ("character", "normal", None, False)
    assert {(each.size, each.cavalry, each.role) for each in faction.profiles} == {
        ("normal", False, None)
    }


def test_only_what_is_accepted_is_set_and_a_value_set_by_hand_stays(tmp_path):
    faction = cat.imported(tmp_path)
    lancer = next(each for each in faction.profiles if each.name == "Elk lancer")
    faction = replace(faction, by_hand={lancer.id: ("cavalry", "size")})
    (proposal,) = (each for each in proposals_for(faction) if each.profile.id == lancer.id)
    checked = with_accepted(faction, [proposal])
    assert values(proposal.profile) == ("troop", "normal", "core", False)
    assert len(proposals_for(checked)) == len(faction.profiles) - 1
