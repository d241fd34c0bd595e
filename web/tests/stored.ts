// A link and a draft of every version, as its release wrote them. They never change: every later
// release must open each, with this answer.

export const LINKS = [
  {
    fragment:
      "#1.eJwdykEKwjAQQNG7_JWFFFpFC4F6EjdjZhaBJIUmBaF4d4nLB-8kb2p4NAbDsW8pVTx3nafn8iqXMugDh0ZJFhr-P64TjiLZei3rrevIb9u77SOh4ahHxiNtTCa18f0ByfcgvQ",
    where: ".headline strong",
    shown: "21/2",
  },
  {
    fragment:
      "#1.eJwtjUEKwjAURO_y1n-hUhVylZBFa6IE0wTzWwqW3l0S3AwzbwZmZy4-YPisQZdYMtJJwuDD443wjCF5xexo_Lbp7YTg67hhuHMItWyKsZY0Zq8Il6EJwoATy1TSoj0JZwScE_I6T6Fq-4mv2Pu_MVw5ftJrLKo",
    where: ".headline strong",
    shown: "0.30573",
  },
  {
    fragment:
      "#1.eJwlzLEOgzAMBNB_uTkgGBjqb2GpGtNGSmyRBBBC_DtyM9zwTqe7kNQzCOvGpQYVuH8TQfj83sG8BI6-gC4k3bmA4PPpDq5u6MdZDJahf81ibcPU0GaT3WRNIBxc4RBVvl3eBISTC-77AS5fLMg",
    where: ".rows dd",
    shown: "16.67%",
  },
  {
    fragment:
      "#1.eJwlzcsKgzAUhOFXGWZrECN00UDfxM0RT4ugMeTSC-K7l-jy_xYzO9dtUjrGsmiiYdZvpmOQKCsED9jBXzFeEVUmeMweFnnDvUrYYoagwYgGHg2mnoazD6Vu3QZPw7csRRPdTqGj7ToehumjGk4cK7Ztf2qOkvX1o3vKktQwhfpKl2PR4w8m1zbf",
    where: "tbody th",
    shown: "109",
  },
  {
    fragment: "#1.eJyrVsrNT0lVslIqKs1JLVbSUSpJrSgBcVML8otKFFIMlXSUikrzipWslAxTTZRqAX7KDw8",
    where: ".remark",
    shown: "Estimates from 10000 random runs.",
  },
  {
    fragment:
      "#1.eJw9jTEOwzAMA79ScHaGdCmgt3hxHCEQYMuBbHUp-vdCSxeSRw78oI-TQbhtHI070j8RTqm8Xc5zil5IEL19gbBnfT72rOFZkfAuJkVjqsOMW1kyop_LpC7QMucE9X6wTVB8IoV68-AXvj9X9i2U",
    where: ".output",
    shown: "4 4\n",
  },
];

export const DRAFTS = [
  {
    key: "prob.draft.1x9k2mq7c0ab3z",
    value:
      '{"version":1,"revision":"5hq0v1d8k2j4pa","saved":1798531200000,"work":{"mode":"rules","text":"param sides = 6\\nreport mean(sum(pool(2, sides)))","values":{"sides":"8"}}}',
    shown: "9",
  },
];
