use std::collections::BTreeMap;

use super::*;

#[test]
fn it_holds_what_a_tree_would_and_a_copy_stays_as_it_was() {
    let (mut table, mut tree, mut most_pages) = (Table::default(), BTreeMap::new(), 0);
    let (mut copy, mut copied) = (table.clone(), tree.clone());
    for turn in 0..6000_u32 {
        let name = Name::from((turn.wrapping_mul(2_654_435_761) >> 22).to_string());
        // It grows over several pages, and then shrinks to none.
        match if turn < 2500 { turn % 5 } else { 0 } {
            0 => assert_eq!(table.remove(&name), tree.remove(&name)),
            1 => assert_eq!(table.insert(name.clone(), turn), tree.insert(name.clone(), turn)),
            _ => assert_eq!(
                table.get_or_insert_with(name.clone(), || turn),
                tree.entry(name.clone()).or_insert(turn)
            ),
        }
        assert_eq!(table.starting_at(&name).next(), tree.range(name.clone()..).next());
        most_pages = most_pages.max(table.pages.len());
        if turn % 100 < 3 {
            assert!(table.iter().eq(&tree) && table.iter().rev().eq(tree.iter().rev()));
            assert!(copy.iter().eq(&copied) && table.iter().len() == tree.len());
            let names = BTreeMap::from_iter(copied.iter().chain(&tree)).into_keys();
            let changed = names.filter(|name| copied.get(*name) != tree.get(*name));
            assert!(copy.differing(&table, PartialEq::eq).eq(changed));
            let mut cursor = table.cursor();
            assert!(tree.iter().step_by(3).all(|(name, it)| cursor.find(name) == Some((name, it))));
            assert_eq!(table, Table::from_iter(tree.clone().into_iter().rev()));
            (copy, copied) = (table.clone(), tree.clone());
        }
    }
    assert!(most_pages > 3 && table.is_empty());
}

#[test]
fn of_two_entries_with_one_name_the_later_counts() {
    assert_eq!(Table::from([("b", 1), ("a", 2), ("b", 3)]), Table::from([("a", 2), ("b", 3)]));
}
