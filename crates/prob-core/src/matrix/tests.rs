use super::*;
use crate::testing::{for_each_prime, on_every_path, random_residues, small_wholes};
use crate::{DoubleDouble, DynMod};

fn shaped<T: Number>(rows: usize, columns: usize, entries: Vec<T>) -> Matrix<T> {
    Matrix::from_fn(rows, columns, |row, column| entries[row * columns + column].clone())
}

fn literal_product<T: Number>(a: &Matrix<T>, b: &Matrix<T>) -> Matrix<T> {
    Matrix::from_fn(a.rows, b.columns, |r, c| {
        (0..a.columns).fold(T::zero(), |sum, k| sum + a[(r, k)].clone() * b[(k, c)].clone())
    })
}

fn check_product<T: Number>([m, k, n]: [usize; 3], mut random: impl FnMut(usize) -> Vec<T>) {
    let (a, b) = (shaped(m, k, random(m * k)), shaped(k, n, random(k * n)));
    assert!(a.product(&b) == Ok(literal_product(&a, &b)), "{m}x{k}x{n} mod {:?}", T::prime());
}

#[test]
fn products_match_the_definition() {
    let rng = &mut fastrand::Rng::with_seed(20);
    let small = (0..14).flat_map(|m| (0..20).flat_map(move |k| (0..18).map(move |n| [m, k, n])));
    for shape in small.chain([[7, 600, 300], [50, 257, 9], [3, 2, 9000]]) {
        on_every_path(|| check_product::<f64>(shape, |length| small_wholes(rng, length)));
        for_each_prime(|| {
            check_product(shape, |length| random_residues(rng, length));
            check_product(shape, |length| vec![-DynMod::one(); length]);
        });
    }
}

#[test]
fn powers_match_repeated_products_and_scalar_powers() {
    let rng = &mut fastrand::Rng::with_seed(21);
    let matrix = shaped(5, 5, random_residues(rng, 25));
    let mut literal = Matrix::identity(5);
    for exponent in 0..70 {
        assert_eq!(matrix.power(exponent).unwrap(), literal);
        literal = literal_product(&literal, &matrix);
    }
    let base = DynMod::new(3);
    for exponent in (0..200).map(|i| rng.u64(..) >> (i % 50)).chain([u64::MAX, 1 << 63]) {
        assert_eq!(shaped(1, 1, vec![base]).power(exponent).unwrap()[(0, 0)], base.power(exponent));
    }
}

/// By Gauss–Jordan without division.
fn is_singular<T: Number>(matrix: &Matrix<T>) -> bool {
    let mut rows: Vec<Vec<T>> = (0..matrix.rows).map(|row| matrix.row(row).to_vec()).collect();
    (0..matrix.rows).any(|column| {
        let Some(place) = rows.iter().position(|row| row[column] != T::zero()) else {
            return true;
        };
        let pivot = rows.swap_remove(place);
        for row in &mut rows {
            let factor = row[column].clone();
            for (x, p) in row.iter_mut().zip(&pivot) {
                *x = x.clone() * pivot[column].clone() - p.clone() * factor.clone();
            }
        }
        false
    })
}

fn check_solution<T: Number>(matrix: &Matrix<T>, values: &[T]) {
    match matrix.solve(values) {
        Ok(solution) => assert!(matrix.apply(&solution).unwrap() == values),
        Err(error) => assert!(error == singular() && is_singular(matrix), "{error}"),
    }
}

#[test]
fn residues_solve_every_regular_system() {
    let rng = &mut fastrand::Rng::with_seed(22);
    for_each_prime(|| {
        for size in (0..60).chain([129]) {
            let mut matrix = shaped(size, size, random_residues(rng, size * size));
            let values = random_residues(rng, size);
            assert_eq!(matrix.solve(&values).is_err(), is_singular(&matrix));
            check_solution(&matrix, &values);
            // Mostly zeros, so that large primes need pivoting too.
            matrix.entries.iter_mut().filter(|_| rng.u8(..5) > 0).for_each(|x| *x = DynMod::zero());
            check_solution(&matrix, &values);
        }
    });
}

#[test]
fn floats_agree_with_nalgebra() {
    let rng = &mut fastrand::Rng::with_seed(23);
    for size in (1..70).chain([300]) {
        let matrix = Matrix::from_fn(size, size, |_, _| rng.f64() - 0.5);
        let values: Vec<f64> = (0..size).map(|_| rng.f64()).collect();
        let oracle = nalgebra::DMatrix::from_row_slice(size, size, &matrix.entries);
        let truth = oracle.lu().solve(&nalgebra::DVector::from_column_slice(&values)).unwrap();
        on_every_path(|| {
            let found = nalgebra::DVector::from_vec(matrix.solve(&values).unwrap());
            assert!((found - &truth).amax() < 1e-10 * truth.amax(), "{size}");
        });
        let widen = |floats: &[f64]| floats.iter().map(|&x| DoubleDouble::from(x)).collect();
        let (matrix, values): (_, Vec<_>) =
            (shaped(size, size, widen(&matrix.entries)), widen(&values));
        let back = matrix.apply(&matrix.solve(&values).unwrap()).unwrap();
        assert!(back.iter().zip(values).all(|(&a, b)| (a - b).to_f64().abs() < 1e-25), "{size}");
    }
}

/// By expansion along the first row.
fn literal_determinant<T: Number>(matrix: &Matrix<T>) -> T {
    let Some(size) = matrix.rows.checked_sub(1) else { return T::one() };
    (0..=size).rev().fold(T::zero(), |rest, column| {
        let minor = Matrix::from_fn(size, size, |r, c| {
            matrix[(r + 1, c + usize::from(c >= column))].clone()
        });
        matrix[(0, column)].clone() * literal_determinant(&minor) - rest
    })
}

fn check_inverse<T: Number>(matrix: &Matrix<T>) {
    let determinant = matrix.determinant().unwrap();
    assert!(matrix.rows > 6 || determinant == literal_determinant(matrix));
    assert_eq!(determinant == T::zero(), matrix.inverse().is_err());
    match matrix.inverse() {
        Ok(inverse) => {
            assert!(literal_product(matrix, &inverse) == Matrix::identity(matrix.rows));
            assert_eq!(inverse.determinant().unwrap() * determinant, T::one());
        }
        Err(error) => assert!(error == singular() && is_singular(matrix), "{error}"),
    }
}

#[test]
fn residues_have_determinants_and_inverses() {
    let rng = &mut fastrand::Rng::with_seed(26);
    for_each_prime(|| {
        for size in (0..30).chain(0..7).chain([67]) {
            let mut matrix = shaped(size, size, random_residues(rng, size * size));
            check_inverse(&matrix);
            matrix.entries.iter_mut().filter(|_| rng.u8(..3) > 0).for_each(|x| *x = DynMod::zero());
            check_inverse(&matrix);
        }
    });
}

#[test]
fn float_determinants_and_inverses_agree_with_nalgebra() {
    let rng = &mut fastrand::Rng::with_seed(27);
    for size in (1..40).chain([150]) {
        let matrix = Matrix::from_fn(size, size, |_, _| rng.f64() - 0.5);
        let oracle = nalgebra::DMatrix::from_row_slice(size, size, &matrix.entries);
        assert!((matrix.determinant().unwrap() / oracle.determinant() - 1.0).abs() < 1e-10);
        let found =
            nalgebra::DMatrix::from_row_slice(size, size, &matrix.inverse().unwrap().entries);
        let truth = oracle.try_inverse().unwrap();
        assert!((found - &truth).amax() < 1e-10 * truth.amax(), "{size}");
    }
    let diagonal = |d: [f64; 4]| Matrix::from_fn(4, 4, |r, c| if r == c { d[r] } else { 0.0 });
    assert!((diagonal([1e200, 1e200, 1e-200, 1e-200]).determinant().unwrap() - 1.0).abs() < 1e-15);
    for outside in [1e100, 1e-100, f64::NAN] {
        assert_eq!(diagonal([outside; 4]).determinant().unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn float_powers_keep_their_digits() {
    let walk = shaped(2, 2, vec![0.68, 1.0 - 0.68, 1.0, 0.0]);
    for exponent in [1000, 100_000_000, 10u64.pow(18)] {
        assert!((walk.power(exponent).unwrap()[(0, 0)] * 1.32 - 1.0).abs() < 1e-10, "{exponent}");
    }
    let swap = shaped(2, 2, vec![0.0, 1.0, 1.0, 0.0]);
    assert_eq!(swap.power(u64::MAX).as_ref(), Ok(&swap));
    assert_eq!(shaped(1, 1, vec![2.0]).power(5000).unwrap_err().kind(), ErrorKind::Limit);
    let near_one = 1.0 - 0.5f64.powi(40);
    assert!((near_one.power(1 << 40) * 1f64.exp() - 1.0).abs() < 1e-12);
    assert_eq!([u64::MAX, u64::MAX - 1].map(|exponent| (-1.0).power(exponent)), [-1.0, 1.0]);
}

#[test]
fn floats_have_no_epsilon() {
    assert_eq!(shaped(2, 2, vec![49.0; 4]).solve(&[1.0, 2.0]), Err(singular()));
    let tiny = 0.5f64.powi(900);
    assert_eq!(shaped(2, 2, vec![0.0, tiny, tiny, 0.0]).solve(&[tiny, 0.0]), Ok(vec![0.0, 1.0]));
    assert!(shaped(1, 1, vec![tiny]).solve(&[1e300]).is_err());
    assert!(shaped(1, 1, vec![f64::NAN]).solve(&[1.0]).is_err());
}

#[test]
fn mismatched_shapes_are_errors() {
    let wide = Matrix::<f64>::zeros(2, 3);
    assert!(wide.product(&wide).is_err() && wide.apply(&[0.0; 2]).is_err());
    assert!(wide.determinant().is_err() && wide.inverse().is_err());
    assert!(wide.power(2).is_err() && wide.solve(&[0.0; 3]).is_err());
    assert!(Matrix::<f64>::identity(2).solve(&[0.0; 3]).is_err());
}

#[cfg(feature = "exact")]
mod exact {
    use super::*;
    use crate::budget::Budget;
    use crate::exact::BigRational;
    use crate::testing::random_fractions;

    #[test]
    fn fractions_multiply_and_solve() {
        let rng = &mut fastrand::Rng::with_seed(24);
        for size in (0..200).map(|round| round % 7).chain([30]) {
            check_product([size % 5, size, 3], |length| random_fractions(rng, length));
            let mut matrix = shaped(size, size, random_fractions(rng, size * size));
            check_solution(&matrix, &random_fractions(rng, size));
            if size < 7 {
                check_inverse(&matrix);
            }
            let short = matrix.apply(&random_fractions(rng, size)).unwrap();
            check_solution(&matrix, &short);
            if size < 5 {
                matrix.entries.iter_mut().for_each(|entry| *entry = entry.power(rng.u64(..90)));
                check_solution(&matrix, &short);
            }
        }
    }

    #[test]
    fn an_unlucky_prime_is_not_taken_for_singularity() {
        let mut primes = crate::exact::lifting::primes().map(i128::from);
        let entry = BigRational::whole(primes.next().unwrap() * primes.next().unwrap());
        let solution = shaped(1, 1, vec![entry.clone()]).solve(&[BigRational::one()]);
        assert_eq!(solution, Ok(vec![entry.recip()]));
        check_inverse(&shaped(1, 1, vec![-entry.clone()]));
        check_inverse(&shaped(2, 2, vec![entry.clone(); 4]));
        assert_eq!(
            shaped(2, 2, vec![entry.clone(); 4]).solve(&[entry.recip(), entry]),
            Err(singular())
        );
    }

    #[test]
    fn an_endless_power_is_refused() {
        let matrix = Matrix::from_fn(20, 20, |r, c| {
            BigRational::whole((r == c).into()) * BigRational::whole(3)
        });
        let small = Budget { seconds: 0.1, ..Budget::DEFAULT };
        assert!(small.apply(|| matrix.power(1 << 60)).unwrap_err().shortfall().is_some());
    }

    #[test]
    fn a_solution_draws_on_the_budget() {
        let rng = &mut fastrand::Rng::with_seed(25);
        let (matrix, values) =
            (shaped(40, 40, random_fractions(rng, 1600)), random_fractions(rng, 40));
        let needed = Budget::DEFAULT.apply(|| {
            matrix.solve(&values).unwrap();
            Budget::DEFAULT.seconds - Budget::left().seconds
        });
        for small in
            [Budget { seconds: needed / 4.0, bytes: 1e9 }, Budget { seconds: 1.0, bytes: 1e4 }]
        {
            assert!(small.apply(|| matrix.solve(&values)).unwrap_err().shortfall().is_some());
        }
    }
}
