//! Tails, endless distributions and large pools.

use crate::{probability, totals};
use prob_core::exact::{to_scientific, BigRational};
use prob_core::Number;
use prob_dice::Quantity;

fn ratio(top: i128, bottom: i128) -> BigRational {
    BigRational::ratio(top, bottom).unwrap()
}

fn assert_close(text: &str, found: &Quantity, truth: &BigRational) {
    let (found, truth) = (found.to_scientific(), to_scientific(truth));
    let scale = 10f64.powi((found.exponent() - truth.exponent()) as i32);
    let error = (found.mantissa() * scale / truth.mantissa() - 1.0).abs();
    assert!(error < 1e-11, "{text}: {found:?} is not {truth:?}");
}

#[test]
fn comparisons_with_a_number_are_exact_however_far_out() {
    let sixes = |run: u64| ratio(1, 6).power(run);
    let cases = [
        ("d6! >= 6001", sixes(1000)),
        ("-d6!! < -6000", sixes(1000)),
        ("d6!*3+1 > 1801", sixes(100)),
        ("d6!/2 = 300", sixes(101)),
        ("3d6!!kl1 > 600", sixes(300)),
        ("d6!dl1 >= 600", sixes(100)),
        ("d6!kh200 = 1200", sixes(200)),
        ("d6!cs6 >= 250", sixes(250)),
        ("2d6!!cs>600 = 2", sixes(200)),
        ("min(d6!, d4!) > 1200", sixes(200) * ratio(1, 4).power(300)),
        ("d10!>=9kh50 = 500", ratio(1, 9).power(50)),
        ("d6!dh1cs1 = 1", ratio(1, 30)),
        ("d6!kh2dl1 = 12", sixes(2)),
        ("(d6!)d{1,1} > 600", sixes(100)),
    ];
    for (text, truth) in cases {
        assert_eq!(probability(text, true).exact(), Some(&truth), "{text}");
        assert_close(text, &probability(text, false), &truth);
    }
}

#[test]
fn two_endless_sides_keep_their_digits_in_floats() {
    // Two runs of sixes differ by exactly k with chance (5/7)·6^−k.
    for run in [0, 10, 100, 370] {
        let text = format!("d6!cs6 - d6!cs6 = {run}");
        let found = probability(&text, true);
        assert!(found.exact().is_none());
        assert_close(&text, &found, &(ratio(5, 7) * ratio(1, 6).power(run)));
    }
}

#[test]
fn moments_of_endless_totals_are_those_of_the_whole_distribution() {
    assert_eq!(totals("d6!", true).variance.exact(), Some(&ratio(266, 25)));
    assert_eq!(totals("d6! - d6!", true).mean.exact(), Some(&ratio(0, 1)));
    assert_eq!(totals("(d4!)d6!", true).mean.exact(), Some(&ratio(14, 1)));
    assert_eq!(totals("d6! + 2d6kh1", true).mean.exact(), Some(&(ratio(21, 5) + ratio(161, 36))));
    assert_close("2d6!!k1", &totals("2d6!!k1", false).mean, &ratio(29, 5));
    // All of this mean lies far beyond the end of the table.
    let text = "max(d6! - 600, 0)";
    assert_close(text, &totals(text, false).mean, &(ratio(21, 5) * ratio(1, 6).power(100)));
}

#[test]
fn floats_match_exact_counts_throughout_long_tables() {
    let texts = [
        "500d6",
        "200d6ro1",
        "150d6 - 100d8",
        "60d20kh30",
        "2000d6kl3",
        "20d8dh4dl5",
        "3000d6cs>=5",
        "(20d4)d6",
        "40d6!",
        "8d6!!kh4",
        "30d{1:1e-200,2:1,5:1e-100}",
    ];
    for text in texts {
        let (floats, exact) = (totals(text, false), totals(text, true));
        assert_eq!(floats.chances.len(), exact.chances.len(), "{text}");
        for (float, (total, chance)) in floats.chances.iter().zip(&exact.chances).step_by(7) {
            assert_eq!(float.0, *total);
            assert_close(text, &float.1, chance.exact().unwrap());
        }
        assert!((floats.variance.to_f64() / exact.variance.to_f64() - 1.0).abs() < 1e-13, "{text}");
    }
}

#[test]
fn far_apart_totals_take_no_room() {
    assert_eq!(totals("d6*1000000000000 + 3d{1,1000000000}", true).chances.len(), 24);
    assert_eq!(probability("2d1000000000cs>500000000 = 2", true).exact(), Some(&ratio(1, 4)));
}
